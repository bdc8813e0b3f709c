match:
  # RBAC vault with only an access policy.
  - title: 'Can create a vault but not a secret in it'
    repository: hashicorp/terraform-provider-azurerm
    case: rbac
    certainty: likely
    body: |
      ### Terraform Version

      1.8.5

      ### AzureRM Provider Version

      3.109.0

      ### Affected Resource(s)/Data Source(s)

      azurerm_key_vault_secret

      ### Terraform Configuration Files

      ```hcl
      resource "azurerm_key_vault" "kv" {
        enable_rbac_authorization = true
        access_policy {
          tenant_id          = data.azurerm_client_config.current.tenant_id
          object_id          = data.azurerm_client_config.current.object_id
          secret_permissions = ["Get", "Set", "List"]
        }
      }
      resource "azurerm_key_vault_secret" "pw" {
        name         = "sql-pw"
        key_vault_id = azurerm_key_vault.kv.id
      }
      ```

      ### Debug Output/Panic Output

      ```shell
      Error: checking for presence of existing Secret "sql-pw": keyvault.BaseClient#GetSecret: Failure responding to request: StatusCode=403 -- Original Error: autorest/azure: Service returned an error. Status=403 Code="Forbidden" Message="Caller is not authorized to perform action on resource.\r\nIf role assignments, deny assignments or role definitions were changed recently, please observe propagation time.\r\nCaller: appid=***;oid=41d7c0aa-xxxx\r\nAction: 'Microsoft.KeyVault/vaults/secrets/getSecret/action'\r\nAssignment: (not found)\r\nDenyAssignmentId: null\r\n" InnerError={"code":"ForbiddenByRbac"}
      ```

      ### Expected Behaviour

      ### Actual Behaviour

      403 although the permissions are clearly granted above.

      ### Steps to Reproduce

      ### Important Factoids

      ### References

  # Policy has Set only.
  - title: 'asks for get permission when I only write a secret'
    repository: hashicorp/terraform-provider-azurerm
    case: policy
    certainty: likely
    body: |
      We want least privilege so the deployment principal only gets Set.

      ```hcl
      resource "azurerm_key_vault_access_policy" "deployer" {
        key_vault_id       = azurerm_key_vault.app.id
        tenant_id          = data.azurerm_client_config.current.tenant_id
        object_id          = data.azurerm_client_config.current.object_id
        secret_permissions = ["Set"]
      }
      resource "azurerm_key_vault_secret" "conn" {
        name         = "conn"
        value        = azurerm_redis_cache.r.primary_connection_string
        key_vault_id = azurerm_key_vault.app.id
        depends_on   = [azurerm_key_vault_access_policy.deployer]
      }
      ```
      ```
      ╷
      │ Error: checking for presence of existing Secret "conn": StatusCode=403
      │ Code="Forbidden" Message="The user, group or application
      │ 'appid=***;oid=c2e1' does not have secrets get permission on key vault
      │ 'kv-app;location=eastus'." InnerError={"code":"AccessDenied"}
      ╵
      ```
      I'm not reading anything. Bug?

  - title: Pipeline gets 403 on a vault that it created
    body: |
      ```
      Error: checking for presence of existing Secret "api-token" (Key Vault "https://kv-build.vault.azure.net/"): keyvault.BaseClient#GetSecret: Failure responding to request: StatusCode=403 -- Original Error: autorest/azure: Service returned an error. Status=403 Code="Forbidden" Message="The user, group or application 'appid=17b0;oid=88f2' does not have secrets get permission on key vault 'kv-build;location=uksouth'."

        with azurerm_key_vault_secret.api,
      ```

  # The wording of 2020.
  - title: 'Pipeline cannot read a secret'
    repository: hashicorp/terraform-provider-azurerm
    case: policy
    body: |
      ```
      Error: Error making Read request on Azure KeyVault Secret smtp: keyvault.BaseClient#GetSecret: Failure responding to request: StatusCode=403 -- Original Error: autorest/azure: Service returned an error. Status=403 Code="Forbidden" Message="Access denied. Caller was not found on any access policy."
      ```

  # The permission is spelt as the provider wants it.
  - title: 'Key is created but the apply fails'
    repository: hashicorp/terraform-provider-azurerm
    says: ['`key_permissions` include `GetRotationPolicy`']
    body: |
      ```
      Error: current client lacks permissions to read Key Rotation Policy for Key "disk": keyvault.BaseClient#GetKeyRotationPolicy: StatusCode=403 Code="Forbidden" Message="The user, group or application 'appid=1;oid=2' does not have keys getrotationpolicy permission on key vault 'kv-disk;location=westeurope'."

        with azurerm_key_vault_key.disk,
      ```

  # A data source needs only the role that reads.
  - title: 'Owner cannot read a secret'
    repository: hashicorp/terraform-provider-azurerm
    says: ['Key Vault Secrets User']
    body: |
      ```
      Error: making Read request on Azure KeyVault Secret db: keyvault.BaseClient#GetSecret: StatusCode=403 Code="Forbidden" InnerError={"code":"ForbiddenByRbac"}

        with data.azurerm_key_vault_secret.db,
      ```

silent:
  # Right grant with depends_on; reports the delay.
  - title: 'Secret creation should wait out role propagation'
    repository: hashicorp/terraform-provider-azurerm
    body: |
      ### Terraform Version

      1.10.0

      ### AzureRM Provider Version

      4.14.0

      ### Affected Resource(s)/Data Source(s)

      azurerm_key_vault_secret

      ### Terraform Configuration Files

      ```hcl
      resource "azurerm_role_assignment" "tf" {
        scope                = azurerm_key_vault.v.id
        role_definition_name = "Key Vault Secrets Officer"
        principal_id         = data.azurerm_client_config.current.object_id
      }
      resource "azurerm_key_vault_secret" "s" {
        key_vault_id = azurerm_key_vault.v.id
        depends_on   = [azurerm_role_assignment.tf]
      }
      ```

      ### Debug Output/Panic Output

      ```shell
      Error: checking for presence of existing Secret "s": Status=403 Code="Forbidden" Message="Caller is not authorized to perform action on resource.\r\nIf role assignments, deny assignments or role definitions were changed recently, please observe propagation time.\r\nCaller: appid=***;oid=41d7c0aa-xxxx\r\nAction: 'Microsoft.KeyVault/vaults/secrets/getSecret/action'\r\nAssignment: (not found)\r\nDenyAssignmentId: null\r\n" InnerError={"code":"ForbiddenByRbac"}
      ```

      ### Expected Behaviour

      ### Actual Behaviour

      About one first apply in three fails; the assignment needs a minute or so to reach the vault, and a second apply passes. The provider could poll.

      ### Steps to Reproduce

      ### Important Factoids

      ### References

  # The denied caller is the SQL server's identity.
  - title: 'SQL TDE with customer key fails'
    repository: hashicorp/terraform-provider-azurerm
    body: |
      Terraform creates the key without trouble. The next step fails:

      ```
      ╷
      │ Error: creating Encryption Protector for Server "sql-hr":
      │ AzureKeyVaultMissingPermissions: The server 'sql-hr' requires following
      │ Azure Key Vault permissions: 'Get, WrapKey, UnwrapKey'. 403 Forbidden: The
      │ user, group or application 'oid=e77b' does not have keys get permission on
      │ key vault 'kv-hr;location=francecentral'.
      │
      │   with azurerm_mssql_server_transparent_data_encryption.hr,
      ╵
      ```

      e77b is the server's system-assigned identity, not our pipeline. How do I reference it before the server exists? 3.90.0
