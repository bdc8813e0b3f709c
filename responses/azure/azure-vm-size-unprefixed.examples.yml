match:
  # Size from tfvars has no Standard_ prefix.
  - title: 'VM size is not valid but it is listed in the portal'
    repository: hashicorp/terraform-provider-azurerm
    certainty: certain
    says: ['B2ms', 'Standard_B2ms', 'size']
    body: |
      Hello, sorry for my english. I choose the size from portal page and I put in tfvars but terraform say is not valid. I try westeurope and northeurope, is same.

      dev.tfvars
      ```
      location = "northeurope"
      app_size = "B2ms"
      ```
      vm.tf
      ```
      resource "azurerm_windows_virtual_machine" "app" {
        name     = "app01"
        location = var.location
        size     = var.app_size
        os_disk {
          caching              = "ReadWrite"
          storage_account_type = "Standard_LRS"
        }
      }
      ```
      │ Error: creating Windows Virtual Machine "app01": unexpected status 400 (400 Bad Request) with error: InvalidParameter: The value B2ms provided for the VM size is not valid. The valid sizes in the current region are: Standard_B1ls,Standard_B1ms,Standard_B1s,Standard_B2ms,Standard_B2s,Standard_B4ms

  # --node-vm-size without the prefix.
  - title: '[BUG] nodepool add says D8s_v5 is not supported for my subscription'
    repository: Azure/AKS
    certainty: certain
    says: ['D8s_v5', 'Standard_D8s_v5']
    body: |
      **Describe the bug**
      Cannot add a second pool. We have 100 unused vCPUs of the DSv5 family in this region so it is not quota.

      **To Reproduce**
      ```
      az aks nodepool add -g rg-ml --cluster-name ml-prod -n batch \
         --node-count 2 --node-vm-size D8s_v5
      (VMSizeNotSupported) Virtual Machine size: 'D8s_v5' is not supported for subscription 1f0c... in location 'swedencentral'. Please refer to aka.ms/aks/vm-size-selector to find supported VM sizes in location 'swedencentral'.
      Code: VMSizeNotSupported
      ```

      **Expected behavior**
      Pool is added.

      **Environment (please complete the following information):**
      - CLI Version 2.67.0
      - Kubernetes version 1.30.6

  # azurerm 1.7 and earlier: empty error.
  - title: 'AKS creation fails with empty error'
    repository: hashicorp/terraform-provider-azurerm
    case: empty-error
    certainty: certain
    says: ['DS2_v2', 'Standard_DS2_v2', 'vm_size']
    body: |
      ### Terraform Version

      Terraform v0.11.7
      + provider.azurerm v1.6.0

      ### Affected Resource(s)

      azurerm_kubernetes_cluster

      ### Terraform Configuration Files

      ```hcl
      resource "azurerm_kubernetes_cluster" "test" {
        name       = "k8stest"
        dns_prefix = "k8stest"
        agent_pool_profile {
          name    = "default"
          count   = 1
          vm_size = "DS2_v2"
          os_type = "Linux"
        }
      }
      ```

      ### Expected Behavior

      A cluster, or a reason.

      ### Actual Behavior

      * azurerm_kubernetes_cluster.test: containerservice.ManagedClustersClient#CreateOrUpdate: Failure sending request: StatusCode=400 -- Original Error: Code="" Message=""

  - title: Size from the pricing page is called not valid
    body: |
      ```
      Error: creating Linux Virtual Machine "build01" (Resource Group "rg-build"): compute.VirtualMachinesClient#CreateOrUpdate: Failure sending request: StatusCode=400 -- Original Error: Code="InvalidParameter" Message="The value D4s_v3 provided for the VM size is not valid. The valid sizes in the current region are: Standard_D2s_v3,Standard_D4s_v3" Target="vmSize"
      ```

  # No configuration, but the error names the resource.
  - title: 'Jump host is refused'
    repository: hashicorp/terraform-provider-azurerm
    says: ['size = "Standard_B1s"']
    never_says: ['vm_size']
    body: |
      ```
      Error: creating Linux Virtual Machine: Code="InvalidParameter" Message="The value B1s provided for the VM size is not valid."

        with azurerm_linux_virtual_machine.jump,
      ```

silent:
  # The prefix is added by interpolation and the failure is another one.
  - title: 'VM creation fails with OSProvisioningTimedOut on D4s_v5'
    repository: hashicorp/terraform-provider-azurerm
    body: |
      ### Terraform Version

      1.9.5

      ### AzureRM Provider Version

      4.3.0

      ### Affected Resource(s)/Data Source(s)

      azurerm_linux_virtual_machine

      ### Terraform Configuration Files

      ```hcl
      variable "size" { default = "D4s_v5" }

      resource "azurerm_linux_virtual_machine" "build" {
        name            = "build-3"
        size            = "Standard_${var.size}"
        source_image_id = data.azurerm_shared_image.builder.id
        tags            = { vm_size = "D4s_v5" }
      }
      ```

      ### Debug Output/Panic Output

      ```shell
      Error: creating Linux Virtual Machine "build-3": polling after CreateOrUpdate: polling failed: the Azure API returned the following error: Status: "OSProvisioningTimedOut" Message: "OS Provisioning for VM 'build-3' did not finish in the allotted time."
      ```

      ### Expected Behaviour

      VM boots from our gallery image

      ### Actual Behaviour

      create fails after 20 minutes

  # D4 is a legal workload profile type.
  - title: 'Container app environment with D4 profile fails to create'
    repository: hashicorp/terraform-provider-azurerm
    body: |
      azurerm 3.99.0

      ```hcl
      resource "azurerm_container_app_environment" "env" {
        name                     = "cae-orders"
        infrastructure_subnet_id = azurerm_subnet.apps.id
        workload_profile {
          name                  = "dedicated"
          workload_profile_type = "D4"
          minimum_count         = 1
          maximum_count         = 3
        }
      }
      ```
      Apply ends in `ManagedEnvironmentSubnetDelegationError: The subnet of the environment must be delegated to the service 'Microsoft.App/environments'`. Without the D4 size it deploys fine. Is the size not valid here?
