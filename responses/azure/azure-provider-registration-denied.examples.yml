match:
  # RG-scoped identity cannot register providers.
  - title: 'Why does it need Microsoft.AVS to create a web app?'
    repository: hashicorp/terraform-provider-azurerm
    certainty: certain
    body: |
      ### Terraform (and AzureRM Provider) Version

      Terraform v1.1.4, azurerm v2.93.0

      ### Terraform Configuration Files

      ```hcl
      provider "azurerm" {
        features {}
      }
      ```

      ### Debug Output

      ```
      Error: Error ensuring Resource Providers are registered.

      Terraform automatically attempts to register the Resource Providers it supports to ensure it's able to provision resources.

      If you don't have permission to register Resource Providers you may wish to use the "skip_provider_registration" flag in the Provider block to disable this functionality.

      Please note that if you opt out of Resource Provider Registration and Terraform tries to provision a resource from a Resource Provider which is unregistered, then the errors may appear misleading - for example:

      > API version 2019-XX-XX was not found for Microsoft.Foo

      Could indicate either that the Resource Provider "Microsoft.Foo" requires registration, but this could also indicate that this Azure Region doesn't support this API version.

      Original Error: Cannot register providers: Microsoft.AVS. Errors were: Cannot register provider Microsoft.AVS with Azure Resource Manager: resources.ProvidersClient#Register: Failure responding to request: StatusCode=403 -- Original Error: autorest/azure: Service returned an error. Status=403 Code="AuthorizationFailed" Message="The client '9be2a6f1-xxxx' with object id '9be2a6f1-xxxx' does not have authorization to perform action 'Microsoft.AVS/register/action' over scope '/subscriptions/xxxx' or the scope is invalid. If access was recently granted, please refresh your credentials."
      ```

      ### Actual Behavior

      Plan fails before doing anything. Our SP is Contributor on one resource group and IT won't give more. We do not use VMware at all.

  # Reader identity; no opt-out set.
  - title: 'Read-only plan identity fails on 4.x'
    repository: hashicorp/terraform-provider-azurerm
    certainty: certain
    body: |
      We split our workflow so PRs get planned by an identity with just Reader. That job now dies at startup:

      ```
      2025-03-11T08:14:52.3310457Z ╷
      2025-03-11T08:14:52.3311070Z │ Error: Terraform does not have the necessary permissions to register Resource Providers.
      2025-03-11T08:14:52.3311683Z │
      2025-03-11T08:14:52.3312296Z │ Encountered the following errors: registering resource provider "Microsoft.Kusto": unexpected status 403 (403
      2025-03-11T08:14:52.3312909Z │ Forbidden) with error: AuthorizationFailed: The client '9be2a6f1-xxxx' with object id '9be2a6f1-xxxx' does not have
      2025-03-11T08:14:52.3313522Z │ authorization to perform action 'Microsoft.Kusto/register/action' over scope '/subscriptions/xxxx' or the scope is
      2025-03-11T08:14:52.3314135Z │ invalid. If access was recently granted, please refresh your credentials.
      2025-03-11T08:14:52.3314748Z ╵
      ```

      ```hcl
      provider "azurerm" {
        subscription_id = var.subscription_id
        use_oidc        = true
        features {}
      }
      ```
      azurerm 4.21.1. A plan shouldn't write anything, or am I wrong?

  # On 5.x, "none" is the default, and does not stop the list.
  - title: 'Plan fails at start'
    says: ['Remove `resource_providers_to_register`']
    never_says: ['= "none"', 'skip_provider_registration']
    body: |
      Terraform v1.13.0, provider registry.terraform.io/hashicorp/azurerm v5.2.0

      ```hcl
      provider "azurerm" {
        resource_providers_to_register = ["Microsoft.App"]
        features {}
      }
      ```
      ```
      Error: Terraform does not have the necessary permissions to register Resource Providers.

      registering resource provider "Microsoft.App": unexpected status 403 (403 Forbidden) with error: AuthorizationFailed: The client 'x' does not have authorization to perform action 'Microsoft.App/register/action' over scope '/subscriptions/x'
      ```

  # On 4.x too, "none" does not stop the list.
  - title: 'Still registers with registrations off'
    repository: hashicorp/terraform-provider-azurerm
    says: ['remove `resource_providers_to_register`']
    body: |
      azurerm 4.30.0

      ```hcl
      provider "azurerm" {
        resource_provider_registrations = "none"
        resource_providers_to_register  = ["Microsoft.Monitor"]
        features {}
      }
      ```
      ```
      Error: Terraform does not have the necessary permissions to register Resource Providers.
      ```

  # Only the tail of the error.
  - title: 'terraform plan wants Microsoft.Kusto'
    repository: hashicorp/terraform-provider-azurerm
    certainty: likely
    body: |
      I only declare a storage account.

      ```
      Code="AuthorizationFailed" Message="The client 'ci' does not have authorization to perform action 'Microsoft.Kusto/register/action' over scope '/subscriptions/0000'"
      ```

  # Only the head, from an identity that may only read.
  - title: 'Plan fails for auditors'
    repository: hashicorp/terraform-provider-azurerm
    certainty: likely
    body: |
      Their role on the subscription is Reader.

      ```
      Error: Error ensuring Resource Providers are registered.
      ```

  # A minor release can add to the set, so a working release only makes it less sure.
  - title: 'Plan fails since 3.81.0'
    repository: hashicorp/terraform-provider-azurerm
    certainty: likely
    body: |
      It works on 3.80.0, and fails on 3.81.0.

      ```
      Error: Error ensuring Resource Providers are registered: Cannot register provider Microsoft.AppPlatform: Code="AuthorizationFailed" Message="The client 'ci' does not have authorization to perform action 'Microsoft.AppPlatform/register/action'"
      ```

silent:
  # Registration times out; no permission problem.
  - title: 'Error ensuring Resource Providers are registered after 30 minutes'
    repository: hashicorp/terraform-provider-azurerm
    body: |
      ### Terraform Version

      1.5.7

      ### AzureRM Provider Version

      3.72.0

      ### Affected Resource(s)/Data Source(s)

      provider

      ### Terraform Configuration Files

      ```hcl
      provider "azurerm" {
        features {}
      }
      ```

      ### Debug Output/Panic Output

      ```shell
      Error: Error ensuring Resource Providers are registered.

      Terraform automatically attempts to register the Resource Providers it supports to ensure it's able to provision resources.

      If you don't have permission to register Resource Providers you may wish to use the "skip_provider_registration" flag in the Provider block to disable this functionality.

      Please note that if you opt out of Resource Provider Registration and Terraform tries to provision a resource from a Resource Provider which is unregistered, then the errors may appear misleading - for example:

      > API version 2019-XX-XX was not found for Microsoft.Foo

      Could indicate either that the Resource Provider "Microsoft.Foo" requires registration, but this could also indicate that this Azure Region doesn't support this API version.

      Original Error: Cannot register providers: Microsoft.Media. Errors were: waiting for Subscription Provider (Provider Name: "Microsoft.Media") to be registered: context deadline exceeded
      ```

      ### Expected Behaviour

      ### Actual Behaviour

      Brand new subscription, I am Owner. The portal has shown "Registering" since this morning.

      ### Steps to Reproduce

      ### Important Factoids

      ### References

  # The opt-out is set on the only provider and ignored.
  - title: 'resource_provider_registrations = "none" not honoured'
    repository: hashicorp/terraform-provider-azurerm
    body: |
      This is the only provider block in the project (no modules, no aliases):

      ```hcl
      provider "azurerm" {
        subscription_id                 = local.sub
        resource_provider_registrations = "none"
        features {}
      }
      ```

      and yet on 4.6.0

      ```
      ╷
      │ Error: Terraform does not have the necessary permissions to register
      │ Resource Providers.
      │
      │ AuthorizationFailed: The client '9be2a6f1-xxxx' with object id
      │ '9be2a6f1-xxxx' does not have authorization to perform action
      │ 'Microsoft.Cache/register/action' over scope '/subscriptions/xxxx' or the
      │ scope is invalid. If access was recently granted, please refresh your
      │ credentials.
      ╵
      ```
