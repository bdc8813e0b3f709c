match:
  - title: Every resource fails on tags_all
    case: default-tags
    certainty: certain
    says: Applying again does not help
    never_says: needs provider 5.0
    body: |
      + provider registry.terraform.io/hashicorp/aws v5.80.0

      ```hcl
      locals {
        tags = { Deployed = timestamp() }
      }
      provider "aws" {
        default_tags {
          tags = local.tags
        }
      }
      ```
      ```
      │ Error: Provider produced inconsistent final plan
      │
      │ When expanding the plan for aws_vpc.main to include new values learned so far during apply, provider
      │ "registry.terraform.io/hashicorp/aws" produced an invalid new value for .tags_all: new element "Deployed" has appeared.
      ```
  - title: Inconsistent final plan for tags
    case: old
    certainty: likely
    body: |
      + provider registry.terraform.io/hashicorp/aws v4.50.0

      Error: Provider produced inconsistent final plan

      When expanding the plan for aws_subnet.a to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/aws" produced an invalid new value for .tags_all: new element "Name" has appeared.
silent:
  - title: tags_all on 6.4
    body: |
      + provider registry.terraform.io/hashicorp/aws v6.4.0

      ```hcl
      provider "aws" {
        default_tags {
          tags = { Team = "web" }
        }
      }
      ```
      Error: Provider produced inconsistent final plan

      When expanding the plan for aws_subnet.a to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/aws" produced an invalid new value for .tags_all: new element "Team" has appeared.
  - title: Another attribute
    body: |
      + provider registry.terraform.io/hashicorp/aws v4.50.0

      Error: Provider produced inconsistent final plan

      When expanding the plan for aws_lambda_function.a to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/aws" produced an invalid new value for .layers: new element 1 has appeared.
