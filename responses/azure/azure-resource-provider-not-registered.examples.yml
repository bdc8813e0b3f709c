match:
  # Microsoft.App unregistered.
  - title: 'Container App Environment 409'
    repository: hashicorp/terraform-provider-azurerm
    certainty: certain
    says: ['Microsoft.App']
    body: |
      ### Terraform Version

      1.9.0

      ### AzureRM Provider Version

      4.8.0

      ### Affected Resource(s)/Data Source(s)

      azurerm_container_app_environment

      ### Terraform Configuration Files

      ```hcl
      resource "azurerm_container_app_environment" "this" {
        name                = "cae-blog"
        location            = "westus3"
        resource_group_name = azurerm_resource_group.this.name
      }
      ```

      ### Debug Output/Panic Output

      ```shell
      {"@level":"error","@message":"Error: creating Managed Environment (Managed Environment Name: \"cae-blog\"): performing CreateOrUpdate: unexpected status 409 (409 Conflict) with error: MissingSubscriptionRegistration: The subscription is not registered to use namespace 'Microsoft.App'. See https://aka.ms/rps-not-found for how to register subscriptions.","@module":"terraform.ui","diagnostic":{"severity":"error","summary":"creating Managed Environment (Managed Environment Name: \"cae-blog\"): performing CreateOrUpdate: unexpected status 409 (409 Conflict) with error: MissingSubscriptionRegistration: The subscription is not registered to use namespace 'Microsoft.App'. See https://aka.ms/rps-not-found for how to register subscriptions.","detail":"","address":"azurerm_container_app_environment.this"},"type":"diagnostic"}
      ```

      ### Expected Behaviour

      Environment is created

      ### Actual Behaviour

      409 Conflict, though nothing with this name exists. My subscription is active and paid, I registered it with a credit card in March.

      ### Steps to Reproduce

      ### Important Factoids

      ### References

  # 5.x registers nothing by default.
  - title: '5.0: can''t even create a vnet in a fresh subscription'
    repository: hashicorp/terraform-provider-azurerm
    certainty: certain
    says: ['Microsoft.Network']
    body: |
      Our landing zone vending creates a subscription and then lays down a spoke network. Worked for two years. After renovate bumped azurerm to 5.0.1:

      ╷ │ Error: creating Virtual Network (Virtual Network Name: "vnet-spoke"): │ unexpected status 409 (409 Conflict) with error: │ MissingSubscriptionRegistration: The subscription is not registered to use │ namespace 'Microsoft.Network'. See https://aka.ms/rps-not-found for how to │ register subscriptions. ╵

      Older subscriptions are fine with the same code. Retried four times over two hours in case it was propagation. Regression?

  # The wording for a namespace that was unregistered.
  - title: 'Vault cannot be created in the sandbox'
    repository: hashicorp/terraform-provider-azurerm
    says: ['--namespace Microsoft.KeyVault']
    body: |
      ```
      Error: creating Key Vault "kv-sbx": Code="MissingSubscriptionRegistration" Message="The subscription registration is in 'Unregistered' state. The subscription must be registered to use namespace 'Microsoft.KeyVault'."
      ```

silent:
  # Knows the cause; asks for the set to grow.
  - title: 'Add Microsoft.Monitor to the core registration set'
    repository: hashicorp/terraform-provider-azurerm
    body: |
      ### Description

      `azurerm_monitor_workspace` on a new subscription gives

      `MissingSubscriptionRegistration: The subscription is not registered to use namespace 'Microsoft.Monitor'. See https://aka.ms/rps-not-found for how to register subscriptions.`

      since the namespace is in none of the lists in `internal/resourceproviders/required.go`. Listing it under `resource_providers_to_register` does the job, but managed Prometheus is mainstream now and I think it belongs in `core`. Happy to send the PR.

      ### New or Affected Resource(s)

      azurerm_monitor_workspace

  # A preview feature, not a namespace.
  - title: '[BUG] encryption at host: subscription not registered'
    repository: Azure/AKS
    body: |
      **Describe the bug**
      Creating a pool with host encryption fails.
      ```
      (SubscriptionNotRegisteredForFeature) Subscription 6a1e... is not registered for feature Microsoft.Compute/EncryptionAtHost required to carry out the requested operation.
      ```
      `az provider show -n Microsoft.Compute` says Registered.

      **To Reproduce**
      az aks nodepool add -g sec --cluster-name sec1 -n enc --enable-encryption-at-host

      **Expected behavior**
      Pool is created

      **Environment (please complete the following information):**
      - CLI Version 2.61
  - title: Container app environment fails on a new subscription
    body: |
      From the provider block:

      ```hcl
      resource_providers_to_register = ["Microsoft.App"]
      ```

      Error: MissingSubscriptionRegistration: The subscription is not registered to use namespace 'Microsoft.App'.

  # The same configuration worked one minor release ago, so the provider now calls another API.
  - title: 'Regression in 4.12.0: provider needs Microsoft.Cdn for a plain resource group'
    repository: hashicorp/terraform-provider-azurerm
    body: |
      ### Is there an existing issue for this?

      - [x] I have searched the existing issues

      ### Terraform Version

      1.9.8

      ### AzureRM Provider Version

      4.12.0

      ### Affected Resource(s)/Data Source(s)

      azurerm_x

      ### Terraform Configuration Files

      ```hcl
      resource "azurerm_resource_group" "a" {}
      ```

      ### Debug Output/Panic Output

      ```shell
      Error: reading Resource Group "a": unexpected status 409 (409 Conflict) with error: MissingSubscriptionRegistration: The subscription is not registered to use namespace 'Microsoft.Cdn'. See https://aka.ms/rps-not-found for how to register subscriptions.
      ```

      ### Expected Behaviour

      It applies.

      ### Actual Behaviour

      Works on 4.11.0. We do not use CDN at all; the provider calls the wrong API.
