match:
  - title: Cannot give my app a role
    case: application
    certainty: certain
    body: |
      Error: authorization.RoleAssignmentsClient#Create: Failure responding to request: StatusCode=400 -- Original Error: autorest/azure: Service returned an error. Status=400 Code="PrincipalTypeNotSupported" Message="Principals of type Application cannot validly be used in role assignments."

        with azurerm_role_assignment.deployer,
  - title: Role assignment never finishes
    case: client-id
    certainty: certain
    body: |
      ```hcl
      resource "azurerm_role_assignment" "pull" {
        role_definition_name = "AcrPull"
        principal_id         = azurerm_user_assigned_identity.app.client_id
      }
      ```
      ```
      azurerm_role_assignment.pull: Still creating... [29m50s elapsed]
      ```
  - title: Principal not found
    certainty: likely
    says: skip_service_principal_aad_check
    body: |
      Error: unexpected status 400 (400 Bad Request) with error: PrincipalNotFound: Principal 1111 does not exist in the directory 2222. Check that you have the correct principal ID.

        with azurerm_role_assignment.reader,
  - title: Assignment takes 30 minutes and fails
    repository: hashicorp/terraform-provider-azurerm
    body: |
      ```hcl
      resource "azurerm_role_assignment" "this" {
        scope                = azurerm_storage_account.data.id
        role_definition_name = "Storage Blob Data Reader"
        principal_id         = azuread_application.a.client_id
      }
      ```
      The apply keeps printing Still creating... for 30 minutes and then times out.
silent:
  - title: New principal is not found
    body: |
      ```hcl
      resource "azurerm_role_assignment" "reader" {
        principal_id = azuread_service_principal.ci.object_id
      }
      ```
      Error: unexpected status 400 (400 Bad Request) with error: PrincipalNotFound: Principal 1111 does not exist in the directory 2222.
  - title: Group from the partner's directory
    body: |
      The group lives in another tenant.

      Error: unexpected status 400 (400 Bad Request) with error: PrincipalNotFound: Principal 1111 does not exist in the directory 2222.
  - title: Wrong type
    body: |
      Error: unexpected status 400 (400 Bad Request) with error: UnmatchedPrincipalType: The PrincipalId '1111' has type 'User'.
