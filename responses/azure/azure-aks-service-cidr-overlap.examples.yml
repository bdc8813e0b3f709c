match:
  # Default service range overlaps the VNet.
  - title: 'AKS in own subnet: conflict with a CIDR I never specified'
    repository: hashicorp/terraform-provider-azurerm
    certainty: certain
    says: ['10.0.0.0/16', '10.0.4.0/22']
    body: |
      ### Terraform Version

      1.7.0

      ### AzureRM Provider Version

      3.92.0

      ### Affected Resource(s)/Data Source(s)

      azurerm_kubernetes_cluster

      ### Terraform Configuration Files

      ```hcl
      resource "azurerm_subnet" "nodes" {
        address_prefixes = ["10.0.4.0/22"]
      }
      resource "azurerm_kubernetes_cluster" "c" {
        default_node_pool {
          name           = "sys"
          vm_size        = "Standard_D2s_v5"
          vnet_subnet_id = azurerm_subnet.nodes.id
        }
      }
      ```

      ### Debug Output/Panic Output

      ```shell
      Error: creating Kubernetes Cluster: unexpected status 400 with response: {
        "code": "ServiceCidrOverlapExistingSubnetsCidr",
        "message": "The specified service CIDR 10.0.0.0/16 is conflicted with an existing subnet CIDR 10.0.4.0/22",
        "target": "networkProfile.serviceCIDR"
       }
      ```

      ### Expected Behaviour

      ### Actual Behaviour

      I didn't specify any service CIDR. Already tried moving the subnet from 10.0.1.0/24 to 10.0.4.0/22.

      ### Steps to Reproduce

      ### Important Factoids

      ### References

  # service-cidr set to a real subnet.
  - title: '[Question] service CIDR conflicts with the subnet I made for it'
    repository: Azure/AKS
    certainty: certain
    says: ['10.40.8.0/24', '10.40.8.0/24']
    body: |
      **Describe scenario**
      I prepared two subnets, one for nodes (10.40.0.0/22) and one for services (10.40.8.0/24), then:

      az aks create -g rg-k -n k1 --network-plugin azure --vnet-subnet-id $NODES --service-cidr 10.40.8.0/24 --dns-service-ip 10.40.8.10

      (ServiceCidrOverlapExistingSubnetsCidr) The specified service CIDR 10.40.8.0/24 is conflicted with an existing subnet CIDR 10.40.8.0/24

      **Question**
      Of course they are the same, that subnet is meant for it and is empty. Does it need some delegation?

  # The ranges are masked, and this provider also wants the bridge range.
  - title: 'Cluster will not join our subnet'
    repository: hashicorp/terraform-provider-azurerm
    says: ['docker_bridge_cidr']
    body: |
      provider registry.terraform.io/hashicorp/azurerm v2.99.0

      ```
      Error: creating Managed Kubernetes Cluster "app": The specified service CIDR x.x.x.x/16 is conflicted with an existing subnet CIDR x.x.x.x/24
      ```

silent:
  # The range in the error is not the configured one.
  - title: 'service_cidr ignored'
    repository: hashicorp/terraform-provider-azurerm
    body: |
      ### Terraform Version

      1.4.6

      ### AzureRM Provider Version

      3.55.0

      ### Affected Resource(s)/Data Source(s)

      azurerm_kubernetes_cluster

      ### Terraform Configuration Files

      ```hcl
      resource "azurerm_kubernetes_cluster" "c" {
        name = "aks-qa"
        network_profile {
          network_plugin = "azure"
          service_cidr   = "172.29.0.0/20"
          dns_service_ip = "172.29.0.10"
        }
      }
      ```

      ### Debug Output/Panic Output

      ```shell
      Code="ServiceCidrOverlapExistingSubnetsCidr" Message="The specified service CIDR 10.0.0.0/16 is conflicted with an existing subnet CIDR 10.0.16.0/20" Target="networkProfile.serviceCIDR"
      ```

      ### Expected Behaviour

      Cluster is created

      ### Actual Behaviour

      See error

  # Existing cluster; the new subnet has to go.
  - title: '[BUG] upgrade blocked on three year old cluster'
    repository: Azure/AKS
    body: |
      **Describe the bug**
      Our production cluster has been running since 2022. Last week the network team added a subnet for Bastion to the VNet, and now every operation on the cluster (upgrade, scale) fails:

      `(ServiceCidrOverlapExistingSubnetsCidr) The specified service CIDR 10.0.0.0/16 is conflicted with an existing subnet CIDR 10.0.250.0/26`

      **To Reproduce**
      az aks upgrade -g prod -n prod-weu -k 1.31

      **Expected behavior**
      Upgrade proceeds. Recreating the cluster is out of the question.
