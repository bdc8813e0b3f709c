match:
  - title: Rotation policy is lost on update
    body: |
      ### Affected Resource(s)/Data Source(s)

      azurerm_key_vault_key, azurerm_storage_account

      ### Terraform Configuration Files

      ```hcl
      resource "azurerm_resource_group" "main" {}
      resource "azurerm_key_vault_key" "main" {}
      ```
    adds: [service/key-vault, service/storage]
  - title: Apply fails
    body: |
      ```hcl
      resource "azurerm_resource_group" "main" {}
      resource "azurerm_subnet" "nodes" {}
      ```

      ```
      Error: creating Subnet "nodes": unexpected status 400

        with azurerm_subnet.nodes,
      ```
    adds: [service/network]
  - title: The plan is never empty
    body: |
      ```hcl
      resource "azurerm_linux_web_app" "shop" {}
      ```
    adds: [service/app-service]
  - title: 'Support for azurerm_kubernetes_backup_schedule'
    labels: [enhancement]
    body: |
      ### New or Affected Resource(s)/Data Source(s)

      azurerm_kubernetes_backup_schedule
    adds: [service/kubernetes]
silent:
  - title: 'azurerm_dns_zone: tags are ignored'
    body: |
      ```hcl
      resource "azurerm_resource_group" "main" {}
      resource "azurerm_dns_zone" "main" {}
      ```
