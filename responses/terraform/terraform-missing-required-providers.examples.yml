match:
  # Child module lacks the block.
  - title: 'init looks for hashicorp/cloudflare although source is set'
    repository: cloudflare/terraform-provider-cloudflare
    certainty: certain
    says: ['cloudflare', 'cloudflare']
    body: |
      Root versions.tf has

      ```hcl
      terraform {
        required_providers {
          cloudflare = {
            source  = "cloudflare/cloudflare"
            version = "~> 4.0"
          }
        }
      }
      ```
      All was well until I tidied the records into `./modules/dns`.

      ```
      - Installing cloudflare/cloudflare v4.40.0...
      Error: Failed to query available provider packages

      Could not retrieve the list of available versions for provider
      hashicorp/cloudflare: provider registry registry.terraform.io does not have
      a provider named registry.terraform.io/hashicorp/cloudflare

      Did you intend to use cloudflare/cloudflare? If so, you must specify that
      source address in each module which requires that provider.
      ```
      I did specify it.

  # The repo's own provider, undeclared.
  - title: 'provider not found with OpenTofu'
    repository: hetznercloud/terraform-provider-hcloud
    certainty: certain
    says: ['hcloud', 'hetznercloud']
    body: |
      Is hcloud not published for tofu? My whole config:

      provider "hcloud" {
        token = var.token
      }
      resource "hcloud_server" "one" {
        name = "one"
        server_type = "cx22"
        image = "debian-12"
      }

      │ Error: Failed to query available provider packages
      │
      │ Could not retrieve the list of available versions for provider
      │ hashicorp/hcloud: provider registry registry.opentofu.org does not have a
      │ provider named registry.opentofu.org/hashicorp/hcloud
      │
      │ All modules should specify their required_providers so that external
      │ consumers will get the correct providers when using a module.

      OpenTofu v1.8.3

  # Only the hint at the end of the error.
  - title: 'init fails since I split the code into modules'
    repository: hashicorp/terraform
    says: ['source = "grafana/grafana"']
    body: |
      ```
      Did you intend to use grafana/grafana? If so, you must specify that source address in each module which requires that provider.
      ```

silent:
  # NAME is a typo.
  - title: 'does not have a provider named hashicorp/azurem'
    repository: hashicorp/terraform-provider-azurerm
    body: |
      ```hcl
      resource "azurem_resource_group" "rg" {
        name     = "learn"
        location = "westus"
      }
      ```
      ```
      ╷
      │ Error: Failed to query available provider packages
      │
      │ Could not retrieve the list of available versions for provider
      │ hashicorp/azurem: provider registry registry.terraform.io does not have a
      │ provider named registry.terraform.io/hashicorp/azurem
      │
      │ All modules should specify their required_providers so that external
      │ consumers will get the correct providers when using a module.
      ╵
      ```
      I have required_providers with hashicorp/azurerm 4.x and it does get installed.

  # The missing address is not under hashicorp/.
  - title: 'Failed to query available provider packages'
    repository: integrations/terraform-provider-github
    body: |
      ```hcl
      terraform {
        required_providers {
          github = { source = "github/github" }
        }
      }
      ```
      ```
      ╷
      │ Error: Failed to query available provider packages
      │
      │ Could not retrieve the list of available versions for provider
      │ github/github: provider registry registry.terraform.io does not have a
      │ provider named registry.terraform.io/github/github
      ╵
      ```
      Terraform 1.9. Has the provider been unpublished?
