match:
  # SkuNotAvailable with a full size.
  - title: 'Tutorial VM cannot be created in eastus'
    repository: hashicorp/terraform-provider-azurerm
    certainty: certain
    says: ['Standard_B1s']
    body: |
      ### Terraform Version

      1.11.0

      ### AzureRM Provider Version

      4.22.0

      ### Affected Resource(s)/Data Source(s)

      azurerm_linux_virtual_machine

      ### Terraform Configuration Files

      ```hcl
      resource "azurerm_linux_virtual_machine" "lab" {
        location = "eastus"
        size     = "Standard_B1s"
      }
      ```

      ### Debug Output/Panic Output

      ```shell
      ╷
      │ Error: creating Linux Virtual Machine "lab": performing CreateOrUpdate:
      │ unexpected status 409 (409 Conflict) with error: SkuNotAvailable: The
      │ requested VM size for resource 'Following SKUs have failed for Capacity
      │ Restrictions: Standard_B1s' is currently not available in location 'eastus'.
      │ Please try another size or deploy to a different location or different zone.
      │ See https://aka.ms/azureskunotavailable for details.
      ╵
      ```

      ### Expected Behaviour

      Free tier VM

      ### Actual Behaviour

      I checked my quota and 0 of 4 cores are used. Is the provider sending a wrong name?

      ### Steps to Reproduce

      ### Important Factoids

      ### References

  # Old SkuNotAvailable wording, zonal.
  - title: 'scale set fails only when zones are given'
    repository: hashicorp/terraform-provider-azurerm
    certainty: certain
    says: ['Standard_F8s_v2']
    body: |
      Terraform 0.14.7, azurerm 2.49

      `resource "azurerm_linux_virtual_machine_scale_set" "w" { name = "workers"  sku = "Standard_F8s_v2"  instances = 3  zones = ["1","2","3"] ... }`

      compute.VirtualMachineScaleSetsClient#CreateOrUpdate: Failure sending request: StatusCode=0 -- Original Error: Code="SkuNotAvailable" Message="The requested size for resource '/subscriptions/7c41e0b2-0000-4000-9000-3a9d00000c17/resourceGroups/w/providers/Microsoft.Compute/virtualMachineScaleSets/workers' is currently not available in location 'westeurope' zones '2,3' for subscription '7c41e0b2'. Please try another size or deploy to a different location or zones."

      A colleague deploys the identical file in his subscription. Looks like the zones list is handled wrong?

  # AKS wording with a real, prefixed size.
  - title: '[BUG] VMSizeNotSupported for a size on the pricing page'
    repository: Azure/AKS
    case: aks
    certainty: likely
    says: ['Standard_E4s_v5']
    body: |
      **Describe the bug**
      I want E4s_v5 nodes, and the pricing calculator lists them for Brazil South.

      `(VMSizeNotSupported) Virtual Machine size: 'Standard_E4s_v5' is not supported for subscription 91b2 in location 'brazilsouth'.`

      **To Reproduce**
      az aks create -g br -n br1 -l brazilsouth --node-vm-size Standard_E4s_v5

      **Expected behavior**
      Cluster gets created.

      **Environment (please complete the following information):**
      - CLI Version 2.71.0

  # AKS names the pool, and no size.
  - title: 'Tutorial cluster is refused'
    repository: hashicorp/terraform-provider-azurerm
    case: aks
    certainty: likely
    body: |
      ```
      Error: creating Managed Kubernetes Cluster "tut": Code="BadRequest" Message="The VM size of AgentPoolProfile:system is not allowed in your subscription in location 'eastus'. The available VM sizes are 'standard_dc2s_v2,standard_m64s'"
      ```

  # The older wording, which names no size either.
  - title: 'VM is never created'
    repository: hashicorp/terraform-provider-azurerm
    says: ['this size']
    body: |
      ```
      Error: Code="SkuNotAvailable" Message="The requested size for resource '/subscriptions/0000/resourceGroups/lab/providers/Microsoft.Compute/virtualMachines/jump' is currently not available in location 'uksouth' zones '' for subscription '0000'."
      ```

  # The code alone.
  - title: 'Pool ends in VMSizeNotSupported'
    repository: hashicorp/terraform-provider-azurerm
    case: aks
    says: ['Standard_F16s_v2']
    body: |
      ```hcl
      resource "azurerm_kubernetes_cluster_node_pool" "batch" {
        vm_size = "Standard_F16s_v2"
      }
      ```
      ```
      Error: creating Agent Pool "batch": Code="VMSizeNotSupported"
      ```

silent:
  # Quota error.
  - title: 'Standard_NC6s_v3 not available to me'
    repository: hashicorp/terraform-provider-azurerm
    body: |
      ### Terraform Version

      1.9.0

      ### AzureRM Provider Version

      3.110.0

      ### Affected Resource(s)/Data Source(s)

      azurerm_linux_virtual_machine

      ### Terraform Configuration Files

      ```hcl
      resource "azurerm_linux_virtual_machine" "gpu" {
        size     = "Standard_NC6s_v3"
        location = "westus2"
      }
      ```

      ### Debug Output/Panic Output

      ```shell
      Error: creating Linux Virtual Machine "gpu": unexpected status 409 with error: OperationNotAllowed: Operation could not be completed as it results in exceeding approved standardNCSv3Family Cores quota. Additional details - Location: westus2, Current Limit: 0, Current Usage: 0, Additional Required: 6
      ```

      ### Actual Behaviour

      This VM size is not allowed in my subscription apparently.

  # The SKU is not a VM size.
  - title: 'SkuNotAvailable for storage account'
    repository: hashicorp/terraform-provider-azurerm
    body: |
      ```hcl
      resource "azurerm_storage_account" "a" {
        location                 = "westcentralus"
        account_tier             = "Standard"
        account_replication_type = "GZRS"
      }
      ```

      Error: creating Storage Account "starchive9": unexpected status 409 (409 Conflict) with error: SkuNotAvailable: The requested SKU Standard_GZRS is currently not available in location 'westcentralus' for this subscription.

      Plan was green so I assumed the combination is OK. azurerm 4.1.
  - title: The stack fails in a second region
    body: |
      The machines are Standard_D4s_v5.

      Error: SkuNotAvailable: The requested SKU Standard_GZRS is not available in this location.
