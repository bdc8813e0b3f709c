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
