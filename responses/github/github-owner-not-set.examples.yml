match:
  - title: 403 on /user with the Actions token
    certainty: certain
    body: |
      ```hcl
      provider "github" {
        token = var.token
      }
      ```
      Error: GET https://api.github.com/user: 403 Resource not accessible by integration []
  - title: Team cannot be created
    certainty: likely
    body: |
      Error: this resource can only be used in the context of an organization, "octo-dev" is a user

        with github_team.web,
  - title: Owner is ignored in my module
    case: two-providers
    certainty: certain
    body: |
      + provider registry.terraform.io/hashicorp/github v6.2.1
      + provider registry.terraform.io/integrations/github v6.2.1

      ```hcl
      provider "github" {
        owner = "acme"
      }
      ```
      Error: this resource can only be used in the context of an organization, "" is a user

        with module.teams.github_team.web,
  - title: Repository ends up in the wrong place
    certainty: certain
    body: |
      ```hcl
      provider "github" {
        token = var.token
      }
      resource "github_repository" "web" {
        name = "web"
      }
      ```
      It was created under my personal account and not in our organization.
  - title: 404 on branch protection
    repository: integrations/terraform-provider-github
    body: |
      The repo is acme-corp/web, an organization repository, but the URL has my username in it:

      ```
      ╷
      │ Error: GET https://api.github.com/repos/dev-k/web: 404 Not Found []
      │
      │   with github_branch_default.web,
      │   on main.tf line 12, in resource "github_branch_default" "web":
      │   12: resource "github_branch_default" "web" {
      │
      ╵
      ```
      ```hcl
      provider "github" {}
      ```
  - title: 404 in a module
    repository: integrations/terraform-provider-github
    body: |
      ```hcl
      provider "github" {
        owner = "acme"
      }
      module "r" {
        source = "./repo"
      }
      ```
      The module has no required_providers block.
      ```
      ╷
      │ Error: GET https://api.github.com/repos/dev-k/web: 404 Not Found []
      │
      │   with module.r.github_branch.a,
      │   on main.tf line 12, in resource "github_branch" "a":
      │   12: resource "github_branch" "a" {
      │
      ╵
      ```
silent:
  - title: Our organization is called a user
    body: |
      ```hcl
      provider "github" {
        owner = "acme"
      }
      ```
      Error: this resource can only be used in the context of an organization, "acme" is a user

        with github_team.web,
  - title: Empty user
    body: |
      Error: this resource can only be used in the context of an organization, "" is a user
  - title: 403 on a secret
    body: |
      Error: GET https://api.github.com/repos/acme/web/actions/secrets/public-key: 403 Resource not accessible by integration []
  - title: Cannot look myself up
    body: |
      Error: GET https://api.github.com/user: 403 Resource not accessible by integration []

        with data.github_user.me,
