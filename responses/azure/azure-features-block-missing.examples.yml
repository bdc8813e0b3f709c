match:
  # Only aliased blocks; one resource uses the default provider.
  - title: 'Insufficient features blocks, but both my providers have features {}'
    repository: hashicorp/terraform-provider-azurerm
    certainty: certain
    body: |
      ### Terraform Version

      1.5.2

      ### AzureRM Provider Version

      3.64.0

      ### Affected Resource(s)/Data Source(s)

      azurerm_resource_group

      ### Terraform Configuration Files

      ```hcl
      provider "azurerm" {
        alias           = "hub"
        subscription_id = var.hub
        features {}
      }
      provider "azurerm" {
        alias           = "spoke"
        subscription_id = var.spoke
        features {}
      }
      data "azurerm_client_config" "me" {}
      resource "azurerm_resource_group" "spoke" {
        provider = azurerm.spoke
        name     = "spoke"
        location = "westeurope"
      }
      ```

      ### Debug Output/Panic Output

      ```shell
      ╷
      │ Error: Insufficient features blocks
      │
      │   on <empty> line 0:
      │   (source code not available)
      │
      │ At least 1 "features" blocks are required.
      ╵
      ```

      ### Expected Behaviour

      plan

      ### Actual Behaviour

      An error without file or line. I added features {} everywhere as StackOverflow says.

  # Old wording; provider block has no features.
  - title: '"features": required field is not set'
    repository: hashicorp/terraform-provider-azurerm
    certainty: certain
    body: |
      Picked up a repo from someone who left the company. Ran init and plan and get

      Error: "features": required field is not set

      grep finds no "features" anywhere in the code or variables so I don't know what field it means. Top of main.tf:

      provider “azurerm” {
        subscription_id = var.subscription_id
        tenant_id = var.tenant_id
      }

      Terraform v0.12.24
      + provider.azurerm v2.5.0

  - title: First plan asks for a features block
    body: |
      ```hcl
      provider "azurerm" {
        subscription_id = var.subscription
      }
      ```

      ```
      Error: Insufficient features blocks

        on providers.tf line 1, in provider "azurerm":
         1: provider "azurerm" {

      At least 1 "features" blocks are required.
      ```

  # The wording of newer releases.
  - title: 'Plan asks for features'
    repository: hashicorp/terraform-provider-azurerm
    certainty: certain
    body: |
      ```
      Error: Missing required argument

      The argument "features" is required, but was not set.
      ```

      ```hcl
      resource "azurerm_resource_group" "lab" {
        name     = "lab"
        location = "westeurope"
      }
      ```

  # Nothing names the provider.
  - title: 'Step 4 of the lab fails'
    repository: example/labs
    certainty: likely
    body: |
      ```
      Error: "features": required field is not set
      ```

  # The block is there, without features.
  - title: 'Lab configuration does not plan'
    repository: hashicorp/terraform-provider-azurerm
    says: ['and yours has none']
    body: |
      ```hcl
      provider "azurerm" {
        use_cli = true
      }
      ```
      ```
      Error: Insufficient features blocks

      At least 1 "features" blocks are required.
      ```

silent:
  # Another missing block.
  - title: 'Insufficient site_config blocks'
    repository: hashicorp/terraform-provider-azurerm
    body: |
      ### Terraform Version

      1.8.0

      ### AzureRM Provider Version

      3.100.0

      ### Affected Resource(s)/Data Source(s)

      azurerm_linux_web_app

      ### Terraform Configuration Files

      ```hcl
      provider "azurerm" {
        features {}
      }
      resource "azurerm_linux_web_app" "site" {
        name            = "new-features-preview"
        service_plan_id = azurerm_service_plan.p.id
      }
      ```

      ### Debug Output/Panic Output

      ```shell
      Error: Insufficient site_config blocks

        on app.tf line 4, in resource "azurerm_linux_web_app" "site":

      At least 1 "site_config" blocks are required.
      ```

      ### Actual Behaviour

      I have nothing to put in that block, why is it mandatory?

  # The provider is azurestack, not azurerm.
  - title: 'Getting started sample fails on 1.0.0'
    repository: hashicorp/terraform-provider-azurestack
    body: |
      Copied from the README:

      ```hcl
      provider "azurestack" {
        metadata_host = "management.local.azurestack.external"
      }
      ```

      ```
      ╷
      │ Error: Insufficient features blocks
      │
      │   on main.tf line 1, in provider "azurestack":
      │    1: provider "azurestack" {
      │
      │ At least 1 "features" blocks are required.
      ╵
      ```

      Terraform 1.3.9, azurestack 1.0.0, ASDK 2206.
