match:
  - title: Cannot import a cluster
    case: import
    says: Write `resourceGroups` in place of `resourcegroups`
    body: |
      ```
      $ terraform import azurerm_kubernetes_cluster.main /subscriptions/0000/resourcegroups/rg/providers/Microsoft.ContainerService/managedClusters/aks
      Error: parsing "/subscriptions/0000/resourcegroups/rg/providers/Microsoft.ContainerService/managedClusters/aks": parsing segment "staticResourceGroups": expected the segment "resourcegroups" to be "resourceGroups"
      ```
  - title: The subnet is refused
    case: argument
    says: [the line under `Expected`, normalise_resource_id()]
    body: |
      ```
      │ Error: parsing "backend": parsing the Subnet ID: the number of segments didn't match
      │
      │ Expected a Subnet ID that matched (containing 10 segments):
      │
      │   with azurerm_private_endpoint.db,
      │   on main.tf line 12, in resource "azurerm_private_endpoint" "db":
      │   12:   subnet_id = azurerm_subnet.backend.name
      ```
  - title: Plan rejects the workspace
    case: argument
    never_says: normalise_resource_id()
    body: |
      azurerm 3.90.0

      ```hcl
      variable "workspace" {
        default = "/subscriptions/0000/resourcegroups/ops/providers/microsoft.operationalinsights/workspaces/logs"
      }
      resource "azurerm_application_insights" "web" {
        workspace_id = var.workspace
      }
      ```
      Error: parsing "/subscriptions/0000/resourcegroups/ops/providers/microsoft.operationalinsights/workspaces/logs": parsing the Workspace ID: the segment at position 2 didn't match
  - title: Network interface cannot be made
    says: '`subnet_id` takes the `.id` of an `azurerm_subnet`'
    body: |
      ```
      Error: ID was missing the `subnets` element

        with azurerm_network_interface.web,
        on main.tf line 8, in resource "azurerm_network_interface" "web":
         8:     subnet_id = azurerm_virtual_network.main.id
      ```
  - title: Secret with the ID of its resource group
    repository: hashicorp/terraform-provider-azurerm
    body: |
      ```hcl
      resource "azurerm_key_vault_secret" "s" {
        name = "a"
        key_vault_id = azurerm_resource_group.rg.id
      }
      ```
      ```
      ╷
      │ Error: ID was missing the `vaults` element
      │
      │   with azurerm_key_vault_secret.s,
      │   on main.tf line 12, in resource "azurerm_key_vault_secret" "s":
      │   12: resource "azurerm_key_vault_secret" "s" {
      │
      ╵
      ```
  - title: Route table given by name
    repository: hashicorp/terraform-provider-azurerm
    body: |
      ```hcl
      resource "azurerm_subnet_route_table_association" "s" {
        subnet_id = azurerm_subnet.a.id
        route_table_id = var.rt
      }
      ```
      ```
      Error: Can not parse "route_table_id" as a resource id: The number of path segments is not divisible by 2 in "rt-main"
      ```
silent:
  - title: Refresh fails
    body: |
      ```
      azurerm_linux_web_app.web: Refreshing state...
      Error: parsing "/subscriptions/0000/resourcegroups/rg/providers/Microsoft.Web/serverfarms/plan": parsing the AppServicePlan ID: the segment at position 2 didn't match
      ```
  - title: The right reference is refused
    body: |
      ```
      Error: ID was missing the `subnets` element

        with azurerm_network_interface.web,
        on main.tf line 8, in resource "azurerm_network_interface" "web":
         8:     subnet_id = azurerm_subnet.main.id
      ```
  - title: Import example fails
    body: |
      I followed the documented example to the letter.

      terraform import azurerm_example.a /subscriptions/0000/resourceGroups/rg/providers/Microsoft.Example/things/a

      Error: ID was missing the `Things` element
  - title: Import example does not work
    repository: hashicorp/terraform-provider-azurerm
    body: |
      My ID has exactly the form given in the Import section of the docs:

      ```
      terraform import azurerm_servicebus_namespace_authorization_rule.send /subscriptions/5b1e0c7a-0000-4000-8000-3d2f9a6c1e44/resourceGroups/rg-bus/providers/Microsoft.ServiceBus/namespaces/bus/AuthorizationRules/send

      Error: parsing "/subscriptions/5b1e0c7a-0000-4000-8000-3d2f9a6c1e44/resourceGroups/rg-bus/providers/Microsoft.ServiceBus/namespaces/bus/AuthorizationRules/send": parsing segment "staticAuthorizationRules": expected the segment "AuthorizationRules" to be "authorizationRules"
      ```
