match:
  - title: 409 on a role assignment
    says: terraform import 'azurerm_role_assignment.pull["web"]'
    body: |
      ```
      │ Error: unexpected status 409 (409 Conflict) with error: RoleAssignmentExists: The role assignment already exists.
      │
      │   with azurerm_role_assignment.pull["web"],
      │   on roles.tf line 1, in resource "azurerm_role_assignment" "pull":
      ```
  - title: Second pipeline run fails
    says: <address>
    body: |
      Error: authorization.RoleAssignmentsClient#Create: Failure responding to request: StatusCode=409 -- Original Error: autorest/azure: Service returned an error. Status=409 Code="RoleAssignmentExists" Message="The role assignment already exists."
silent:
  - title: Assignment is made but not saved
    body: |
      First apply:

      Error: Provider produced inconsistent result after apply

      Second apply:

      Error: unexpected status 409 (409 Conflict) with error: RoleAssignmentExists: The role assignment already exists.
  - title: Replacement collides with itself
    body: |
      ```
        # azurerm_role_assignment.pull must be replaced
      ```
      Error: unexpected status 409 (409 Conflict) with error: RoleAssignmentExists: The role assignment already exists.
  - title: Template cannot be deployed twice
    repository: example/bicep-samples
    body: |
      ERROR: {"code":"RoleAssignmentExists","message":"The role assignment already exists."}
  - title: Include the existing ID in the RoleAssignmentExists error
    repository: hashicorp/terraform-provider-azurerm
    body: |
      ### Description

      Other resources print the ID to import. `azurerm_role_assignment` only says

      ```
      Error: unexpected status 409 (409 Conflict) with error: RoleAssignmentExists: The role assignment already exists.
      ```

      Could it look the assignment up and print its ID?
