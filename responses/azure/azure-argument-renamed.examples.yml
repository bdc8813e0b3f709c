match:
  # enable_auto_scaling on 4.x.
  - title: 'Autoscaling no longer supported on node pools?'
    repository: hashicorp/terraform-provider-azurerm
    certainty: certain
    says: ['enable_auto_scaling', 'auto_scaling_enabled']
    body: |
      ### Terraform Version

      1.9.6

      ### AzureRM Provider Version

      4.2.0

      ### Affected Resource(s)/Data Source(s)

      azurerm_kubernetes_cluster_node_pool

      ### Terraform Configuration Files

      ```hcl
      resource "azurerm_kubernetes_cluster_node_pool" "user" {
        name                = "user"
        vm_size             = "Standard_D4ds_v5"
        enable_auto_scaling = true
        min_count           = 1
        max_count           = 6
      }
      ```

      ### Debug Output/Panic Output

      ```shell
      [31m╷[0m[0m
      [31m│[0m [0m[1m[31mError: [0m[0m[1mUnsupported argument[0m
      [31m│[0m [0m
      [31m│[0m [0m  on aks.tf line 23, in resource "azurerm_kubernetes_cluster_node_pool" "user":
      [31m│[0m [0m  23:   enable_auto_scaling = true
      [31m│[0m [0m
      [31m│[0m [0mAn argument named "enable_auto_scaling" is not expected here.
      [31m╵[0m[0m
      ```

      ### Expected Behaviour

      Validates, as it did last month.

      ### Actual Behaviour

      Rejected. If I drop the line it complains about min_count instead.

      ### Steps to Reproduce

      _No response_

      ### Important Factoids

      _No response_

      ### References

  # storage_account_name removed in 5.0.
  - title: 'storage container broken after init -upgrade'
    repository: hashicorp/terraform-provider-azurerm
    certainty: certain
    says: ['storage_account_name', 'storage_account_id']
    body: |
      ```
      $ terraform version
      Terraform v1.15.1
      on linux_amd64
      + provider registry.terraform.io/hashicorp/azurerm v5.1.0
      ```
      ```
      ╷
      │ Error: Unsupported argument
      │
      │   on storage.tf line 23, in resource "azurerm_storage_container" "exports":
      │   23:   storage_account_name = azurerm_storage_account.main.name
      │
      │ An argument named "storage_account_name" is not expected here.
      ╵
      ```
      How else would it know which account the container goes in? Every blog post I can find writes it this way.

  # Cut off before the sentence that names the argument.
  - title: 'Storage account stopped validating'
    repository: hashicorp/terraform-provider-azurerm
    says: ['https_traffic_only_enabled']
    body: |
      ```
      Error: Unsupported argument

        on storage.tf line 8, in resource "azurerm_storage_account" "logs":
         8:   enable_https_traffic_only = true
      ```

  # The last sentence alone.
  - title: 'Plan fails since Monday'
    repository: hashicorp/terraform-provider-azurerm
    certainty: likely
    says: ['https_traffic_only_enabled']
    body: |
      ```
      An argument named "enable_https_traffic_only" is not expected here.
      ```

silent:
  # The new name on a provider too old for it.
  - title: 'auto_scaling_enabled from the docs is rejected'
    repository: hashicorp/terraform-provider-azurerm
    body: |
      ### Terraform Version

      1.9.6

      ### AzureRM Provider Version

      3.85.0

      ### Affected Resource(s)/Data Source(s)

      azurerm_kubernetes_cluster

      ### Terraform Configuration Files

      ```hcl
      resource "azurerm_kubernetes_cluster" "k" {
        default_node_pool {
          name                 = "sys"
          # enable_auto_scaling = true
          auto_scaling_enabled = true
        }
      }
      ```

      ### Debug Output/Panic Output

      ```shell
      Error: Unsupported argument

        on main.tf line 23, in resource "azurerm_kubernetes_cluster" "k":
        23:   auto_scaling_enabled = true

      An argument named "auto_scaling_enabled" is not expected here.
      ```

      ### Actual Behaviour

      The registry page lists this argument, terraform doesn't know it.

  # It is a module input.
  - title: 'enable_https_traffic_only not expected here'
    repository: hashicorp/terraform-provider-azurerm
    body: |
      azurerm 4.11, terraform 1.10

      ```hcl
      module "logs" {
        source                    = "git::https://git.example.com/platform/storage.git?ref=v7"
        name                      = "stlogs"
        enable_https_traffic_only = true
      }
      ```
      ```
      ╷
      │ Error: Unsupported argument
      │
      │   on logs.tf line 23, in module "logs":
      │   23:   enable_https_traffic_only = true
      │
      │ An argument named "enable_https_traffic_only" is not expected here.
      ╵
      ```
      The module wraps azurerm_storage_account. It was OK with ref=v6.
