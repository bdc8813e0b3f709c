match:
  # Unpinned provider picked up 4.x.
  - title: 'Nightly plan broke, nothing changed on our side'
    repository: hashicorp/terraform-provider-azurerm
    certainty: certain
    body: |
      ### Terraform Version

      1.9.5

      ### AzureRM Provider Version

      4.0.1

      ### Affected Resource(s)/Data Source(s)

      provider

      ### Terraform Configuration Files

      ```hcl
      terraform {
        required_providers {
          azurerm = { source = "hashicorp/azurerm", version = ">= 3.50" }
        }
      }
      provider "azurerm" {
        features {}
        # subscription_id = "00000000-0000-0000-0000-000000000000"
      }
      ```

      ### Debug Output/Panic Output

      ```shell
      ╷
      │ Error: `subscription_id` is a required provider property when performing a
      │ plan/apply operation
      │
      │   with provider["registry.terraform.io/hashicorp/azurerm"],
      ╵
      ```

      ### Expected Behaviour

      Plan runs like on Friday.

      ### Actual Behaviour

      Fails. `az account show` gives the right subscription and I already did az logout / az login.

      ### Steps to Reproduce

      ### Important Factoids

      ### References

  # Set on the default provider, missing on the alias that fails.
  - title: 'subscription_id is set but terraform says it''s required'
    repository: hashicorp/terraform-provider-azurerm
    certainty: certain
    body: |
      v4.14.0. As you can see it is right there in the provider block.

      ```hcl
      provider "azurerm" {
        subscription_id = var.workload_sub
        features {}
      }

      provider "azurerm" {
        alias = "dns"
        features {}
      }
      ```

      ```
      ╷
      │ Error: `subscription_id` is a required provider property when performing a
      │ plan/apply operation
      │
      │   with provider["registry.terraform.io/hashicorp/azurerm"].dns,
      │   on providers.tf line 6, in provider "azurerm":
      │    6: provider "azurerm" {
      ╵
      ```

silent:
  # Knows the change and asks for the old behaviour.
  - title: 'Bring back the CLI''s default subscription'
    repository: hashicorp/terraform-provider-azurerm
    body: |
      ### Description

      I teach a workshop where 30 people share one repo, each with their own sandbox. Up to 3.x `az login` was all they needed. 4.0 deliberately ended that, and the first thing each student now sees is

      ```
      Error: `subscription_id` is a required provider property when performing a plan/apply operation
      ```

      I have read the upgrade guide and we export the variable for now, but an opt-in to the previous behaviour would save me twenty minutes per class.

      ### New or Affected Resource(s)

      provider

      ### Potential Terraform Configuration

      ```hcl
      provider "azurerm" {
        use_cli_subscription = true
        features {}
      }
      ```

  # The missing argument belongs to a resource.
  - title: 'The argument "subscription_id" is required'
    repository: hashicorp/terraform-provider-azurerm
    body: |
      Using 4.9. Provider is configured through ARM_* variables and everything else plans.

      ```
      ╷
      │ Error: Missing required argument
      │
      │   on policy.tf line 12, in resource "azurerm_subscription_policy_assignment" "tags":
      │   12: resource "azurerm_subscription_policy_assignment" "tags" {
      │
      │ The argument "subscription_id" is required, but no definition was found.
      ╵
      ```

      Shouldn't it default to the one that provider "azurerm" is using?

  # Another tool shares the provider's message, but not its fix.
  - title: 'Preview fails after the upgrade'
    repository: pulumi/pulumi-azure
    body: |
      ```
      error: 1 error occurred:
        * `subscription_id` is a required provider property when performing a plan/apply operation
      ```
