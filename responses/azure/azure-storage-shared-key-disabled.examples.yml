match:
  - title: Refresh fails on one account
    body: |
      ```
      azurerm_storage_account.logs: Refreshing state...
      Error: retrieving queue properties for Storage Account "logs": Status=403 Code="KeyBasedAuthenticationNotPermitted"
      ```
  # Keys off by policy; storage_use_azuread is commented out.
  - title: 'Storage account creation fails under our "no shared key" policy'
    repository: hashicorp/terraform-provider-azurerm
    certainty: certain
    body: |
      ### Terraform Version

      1.7.4

      ### AzureRM Provider Version

      3.97.1

      ### Affected Resource(s)/Data Source(s)

      azurerm_storage_account

      ### Terraform Configuration Files

      ```hcl
      provider "azurerm" {
        features {}
        #storage_use_azuread = true
      }
      resource "azurerm_storage_account" "data" {
        name                            = "stfindata"
        shared_access_key_enabled       = false
        default_to_oauth_authentication = true
      }
      ```

      ### Debug Output/Panic Output

      ```shell
      ╷
      │ Error: waiting for the Data Plane for Storage Account "stfindata" to become
      │ available: waiting for the Blob Service to become available: polling failed:
      │ executing request: unexpected status 403 (403 Key based authentication is
      │ not permitted on this storage account.) with
      │ KeyBasedAuthenticationNotPermitted: Key based authentication is not
      │ permitted on this storage account.
      ╵
      ```

      ### Expected Behaviour

      I'm logged in with Entra ID and never gave terraform a key.

      ### Actual Behaviour

      Account is created but tainted.

      ### Steps to Reproduce

      ### Important Factoids

      ### References

  # use_azuread_auth is on the backend only.
  - title: '403 creating blob container, I am Blob Data Owner'
    repository: hashicorp/terraform-provider-azurerm
    certainty: certain
    body: |
      I already turned on Azure AD auth, see below, and gave the pipeline Storage Blob Data Owner. Init is fine, apply is not.

      ```
      terraform {
        backend "azurerm" {
          use_azuread_auth = true
        }
      }
      provider "azurerm" {
        features {}
      }
      resource "azurerm_storage_account" "sa" {
        shared_access_key_enabled = false
        ...
      }
      resource "azurerm_storage_container" "raw" {
        name                 = "raw"
        storage_account_name = azurerm_storage_account.sa.name
      }
      ```
      `Error: checking for existing Container "raw" (Account "stlake01"): executing request: unexpected status 403 (403 Key based authentication is not permitted on this storage account.) with KeyBasedAuthenticationNotPermitted: Key based authentication is not permitted on this storage account.`

      provider 3.116

  # On this version, the switch to the ID would replace the container.
  - title: 'Container fails since a policy turned keys off'
    repository: hashicorp/terraform-provider-azurerm
    says: ['Upgrade first', 'deletes its data']
    body: |
      We are on azurerm 4.19.0.

      ```
      Error: checking for existing Container "audit": executing request: unexpected status 403 (403 Key based authentication is not permitted on this storage account.) with KeyBasedAuthenticationNotPermitted

        with azurerm_storage_container.audit,
      ```

  # With no version, the warning stays.
  - title: 'Container gets a 403'
    repository: hashicorp/terraform-provider-azurerm
    says: ['Check your version first', 'deletes its data']
    body: |
      ```
      Error: checking for existing Container "audit": executing request: unexpected status 403 (403 Key based authentication is not permitted on this storage account.) with KeyBasedAuthenticationNotPermitted

        with azurerm_storage_container.audit,
      ```

  # From 4.20.0 the switch is made in place.
  - title: 'Container gets a 403 on 4.31'
    repository: hashicorp/terraform-provider-azurerm
    says: ['makes that change in place']
    never_says: ['deletes its data']
    body: |
      We are on azurerm 4.31.0.

      ```
      Error: checking for existing Container "audit": executing request: unexpected status 403 (403 Key based authentication is not permitted on this storage account.) with KeyBasedAuthenticationNotPermitted

        with azurerm_storage_container.audit,
      ```

silent:
  # Tables always use the key.
  - title: 'azurerm_storage_table fails when keys are disabled'
    repository: hashicorp/terraform-provider-azurerm
    body: |
      ### Terraform Version

      1.9.2

      ### AzureRM Provider Version

      4.5.0

      ### Affected Resource(s)/Data Source(s)

      azurerm_storage_table

      ### Terraform Configuration Files

      ```hcl
      resource "azurerm_storage_account" "fn" {
        shared_access_key_enabled = false
      }
      resource "azurerm_storage_table" "locks" {
        name                 = "locks"
        storage_account_name = azurerm_storage_account.fn.name
      }
      ```

      ### Debug Output/Panic Output

      ```shell
      Error: retrieving ACLs for Table "locks": executing request: unexpected status 403 (403 Key based authentication is not permitted on this storage account.) with KeyBasedAuthenticationNotPermitted: Key based authentication is not permitted on this storage account.

        with azurerm_storage_table.locks,
      ```

      ### Actual Behaviour

      Account, containers and queues deploy. Only the table fails.

  # The error comes from the state backend.
  - title: 'terraform init 403 since security disabled keys'
    repository: hashicorp/terraform-provider-azurerm
    body: |
      Security switched off access keys on all accounts on Monday, including the one with our tfstate.

      ```
      Initializing the backend...

      Error: Failed to get existing workspaces: containers.Client#ListBlobs:
      Failure responding to request: StatusCode=403 -- Original Error:
      autorest/azure: Service returned an error. Status=403
      Code="KeyBasedAuthenticationNotPermitted" Message="Key based authentication
      is not permitted on this storage account."
      ```

      Nobody can deploy. Terraform 1.6.3, azurerm 3.80.
