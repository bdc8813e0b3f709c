match:
  - title: Destroy hangs for ten minutes and fails
    certainty: certain
    says: Azure adds the monitoring rules
    body: |
      ```
      │ Error: deleting Resource Group "rg-web": the Resource Group still contains Resources.
      │
      │ Terraform is configured to check for Resources within the Resource Group when deleting the Resource Group.
      │
      │ Terraform has detected that the following Resources still exist within the Resource Group:
      │
      │ * `/subscriptions/0000/resourceGroups/rg-web/providers/microsoft.insights/actiongroups/Application Insights Smart Detection`
      │
      │ provider "azurerm" {
      │   features {
      │     resource_group {
      │       prevent_deletion_if_contains_resources = false
      │     }
      │   }
      │ }
      ```
  - title: Cannot destroy
    certainty: likely
    body: |
      Error: deleting Resource Group "rg-lab": the Resource Group still contains Resources.
  - title: Destroy fails, pasted without the box
    certainty: certain
    body: |
      Error: deleting Resource Group "rg-lab": the Resource Group still contains Resources.

      Terraform has detected that the following Resources still exist within the Resource Group:

      * `/subscriptions/0000/resourceGroups/rg-lab/providers/Microsoft.Compute/disks/old`

      This feature is intended to avoid the unintentional destruction of nested Resources provisioned through some other means.

      provider "azurerm" {
        features {
          resource_group {
            prevent_deletion_if_contains_resources = false
          }
        }
      }
  - title: RG deletion blocked
    repository: hashicorp/terraform-provider-azurerm
    body: |
      ```
      Error: deleting Resource Group "rg-ops": the Resource Group still contains Resources.
      ...
      provider "azurerm" {
        features {
          resource_group {
            prevent_deletion_if_contains_resources = false
          }
        }
      }
      ```

      There is a storage account in there that Cloud Shell made. What is the right way to deal with it?
silent:
  - title: The flag is ignored
    body: |
      ```hcl
      provider "azurerm" {
        features {
          resource_group {
            prevent_deletion_if_contains_resources = false
          }
        }
      }
      ```
      Error: deleting Resource Group "rg-lab": the Resource Group still contains Resources.
  - title: Destroy trips over what it has just removed
    body: |
      ```
      azurerm_public_ip.web: Destroying... [id=/subscriptions/0000/resourceGroups/rg/providers/Microsoft.Network/publicIPAddresses/web]
      azurerm_public_ip.web: Destruction complete after 11s
      Error: deleting Resource Group "rg": the Resource Group still contains Resources.

      Terraform has detected that the following Resources still exist within the Resource Group:

      * `/subscriptions/0000/resourceGroups/rg/providers/Microsoft.Network/publicIPAddresses/web`
      ```
  - title: Destroy fails on an empty group
    body: |
      The portal shows that the group is empty.

      Error: deleting Resource Group "rg": the Resource Group still contains Resources.
