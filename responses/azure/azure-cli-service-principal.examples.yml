match:
  - title: init fails after azure/login
    case: backend
    says: Terraform 1.11
    never_says: azurerm 3.44
    body: |
      Terraform v1.5.7
      + provider registry.terraform.io/hashicorp/azurerm v3.100.0

      ```
      Initializing the backend...
      │ Error: Error building ARM Config: Authenticating using the Azure CLI is only supported as a User (not a Service Principal).
      │
      │ To authenticate to Azure using a Service Principal, you can use the separate 'Authenticate using a Service Principal' auth method
      ```
  - title: Plan fails in the pipeline
    case: provider
    says: azurerm 3.44
    never_says: Terraform 1.11
    body: |
      azurerm 2.99.0

      Error: building AzureRM Client: Authenticating using the Azure CLI is only supported as a User (not a Service Principal).
  - title: Only as a user?
    body: |
      Terraform stops with this in our pipeline:

      Authenticating using the Azure CLI is only supported as a User (not a Service Principal).
silent:
  - title: Still refused on a new provider
    body: |
      azurerm 3.80.0

      Error: building AzureRM Client: Authenticating using the Azure CLI is only supported as a User (not a Service Principal).
  - title: Not signed in
    body: |
      Error: building AzureRM Client: obtain subscription() from Azure CLI: Please run 'az login' to setup account.
  - title: Image build fails
    repository: hashicorp/packer-plugin-azure
    body: |
      Error: Authenticating using the Azure CLI is only supported as a User (not a Service Principal).
  - title: Azure CLI guide is out of date
    repository: hashicorp/terraform-provider-azurerm
    body: |
      The guide still says "Authenticating using the Azure CLI is only supported as a User (not a Service Principal)". That has not been true for a while, could the page be updated?
