match:
  # Firewalled account; AuthorizationFailure on a container.
  - title: 'Owner can''t create a container'
    repository: hashicorp/terraform-provider-azurerm
    certainty: likely
    body: |
      ### Terraform Version

      1.6.1

      ### AzureRM Provider Version

      3.78.0

      ### Affected Resource(s)/Data Source(s)

      azurerm_storage_container

      ### Terraform Configuration Files

      ```hcl
      resource "azurerm_storage_account" "bk" {
        name = "stpgbackup"
        network_rules {
          default_action             = "Deny"
          virtual_network_subnet_ids = [azurerm_subnet.db.id]
        }
      }
      resource "azurerm_storage_container" "wal" {
        name                 = "wal"
        storage_account_name = azurerm_storage_account.bk.name
      }
      ```

      ### Debug Output/Panic Output

      ```shell
      Error: checking for existence of existing Container "wal": containers.Client#GetProperties: Failure responding to request: StatusCode=403 -- Original Error: autorest/azure: Service returned an error. Status=403 Code="AuthorizationFailure" Message="This request is not authorized to perform this operation.\nRequestId:4a1f"
      ```

      ### Expected Behaviour

      ### Actual Behaviour

      I'm subscription Owner and already added Storage Blob Data Owner on top, waited an hour. Which role is missing?

      ### Steps to Reproduce

      ### Important Factoids

      ### References

  # Public access off through a local.
  - title: 'datalake filesystem 403 from github actions'
    repository: hashicorp/terraform-provider-azurerm
    certainty: likely
    body: |
      locals {
        public = false
      }
      resource "azurerm_storage_account" "lake" {
        name = "dlsanalytics"
        is_hns_enabled = true
        public_network_access_enabled = local.public
      }
      resource "azurerm_storage_data_lake_gen2_filesystem" "bronze" {
        name = "bronze"
        storage_account_id = azurerm_storage_account.lake.id
      }

      2025-03-11T08:14:52.3310457Z ╷
      2025-03-11T08:14:52.3311070Z │ Error: checking for existence of existing File System "bronze" in Account
      2025-03-11T08:14:52.3311683Z │ "dlsanalytics": executing request: unexpected status 403 (403 This request
      2025-03-11T08:14:52.3312296Z │ is not authorized to perform this operation.) with AuthorizationFailure:
      2025-03-11T08:14:52.3312909Z │ This request is not authorized to perform this operation.
      2025-03-11T08:14:52.3313522Z ╵

      account itself gets created by the same SP in the same job so credentials are ok. any hint appreciated

  # On this version, the switch to the ID would replace the container.
  - title: 'Cannot read containers after enabling the firewall'
    says: ['Upgrade first', '4.20.0', 'deletes its data']
    never_says: ['storage_account_id =']
    body: |
      Terraform v1.9.8, provider registry.terraform.io/hashicorp/azurerm v4.14.0

      ```hcl
      resource "azurerm_storage_account" "a" {
        name = "prod"
        network_rules { default_action = "Deny" }
      }
      resource "azurerm_storage_container" "data" {
        name                 = "data"
        storage_account_name = azurerm_storage_account.a.name
      }
      ```
      ```
      Error: retrieving Container "data": executing request: unexpected status 403 (403 This request is not authorized to perform this operation.) with AuthorizationFailure: This request is not authorized to perform this operation.

        with azurerm_storage_container.data,
        on main.tf line 5, in resource "azurerm_storage_container" "data":
      ```

  # From 4.20.0 the switch is made in place.
  - title: 'Share cannot be refreshed from the build agent'
    repository: hashicorp/terraform-provider-azurerm
    says: ['storage_account_id =']
    never_says: ['deletes its data']
    body: |
      provider registry.terraform.io/hashicorp/azurerm v4.20.0

      The account's firewall admits only our office range.

      ```
      Error: retrieving Share "exports": executing request: unexpected status 403 (403 This request is not authorized to perform this operation.) with AuthorizationFailure: This request is not authorized to perform this operation.

        with azurerm_storage_share.exports,
      ```

  # In 1.x, the rules had no default action.
  - title: 'Container fails once the account has rules'
    repository: hashicorp/terraform-provider-azurerm
    body: |
      provider.azurerm v1.24.0

      ```hcl
      resource "azurerm_storage_account" "logs" {
        name = "stlogs"
        network_rules {
          ip_rules = ["203.0.113.0/24"]
        }
      }
      ```
      ```
      * azurerm_storage_container.app: Error creating container "app": storage: service returned error: StatusCode=403, ErrorCode=AuthorizationFailure, ErrorMessage=This request is not authorized to perform this operation.
      ```

silent:
  # AuthorizationPermissionMismatch is a missing data role.
  - title: 'Blob upload 403'
    repository: hashicorp/terraform-provider-azurerm
    body: |
      ### Terraform Version

      1.9.1

      ### AzureRM Provider Version

      3.113.0

      ### Affected Resource(s)/Data Source(s)

      azurerm_storage_blob

      ### Terraform Configuration Files

      ```hcl
      provider "azurerm" {
        storage_use_azuread = true
        features {}
      }
      resource "azurerm_storage_account" "web" {
        network_rules {
          default_action = "Deny"
          ip_rules       = [var.office_ip]
        }
      }
      ```

      ### Debug Output/Panic Output

      ```shell
      Error: checking for existing Blob "index.html": unexpected status 403 (403 This request is not authorized to perform this operation using this permission.) with AuthorizationPermissionMismatch
      ```

      ### Expected Behaviour

      ### Actual Behaviour

      Fails from the office. I have Contributor.

      ### Steps to Reproduce

      ### Important Factoids

      ### References

  # Knows the cause; asks for an ARM implementation.
  - title: 'Manage Data Lake filesystems through management.azure.com'
    repository: hashicorp/terraform-provider-azurerm
    body: |
      Our accounts have `public_network_access_enabled = false`, and since the filesystem resource talks to the dfs endpoint, hosted runners are naturally turned away by the firewall:

      ```
      Error: retrieving File System "gold": unexpected status 403 (403 This request is not authorized to perform this operation.) with AuthorizationFailure: This request is not authorized to perform this operation.
      ```

      Containers got an ARM code path in 4.9. Could `azurerm_storage_data_lake_gen2_filesystem` get the same treatment? Running private agents only for this is expensive.
