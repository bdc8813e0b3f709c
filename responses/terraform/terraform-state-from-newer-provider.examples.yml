match:
  - title: Plan fails in CI and not on my laptop
    certainty: likely
    says: '`aws` provider'
    body: |
      ```
      │ Error: Resource instance managed by newer provider version
      │
      │ The current state of aws_db_instance.main was created by a newer provider version than is currently
      │ selected. Upgrade the aws provider to work with this state.
      ```
  - title: Cannot plan any more
    certainty: certain
    body: |
      We tried 6.1.0 for a day and rolled back to 5.100.0.

      ```
      Error: failed to decode identity: unsupported attribute "account_id". This is most likely a bug in the Provider, providers must not change the identity schema without updating the identity schema version
      ```
  - title: no schema available while reading state
    repository: hashicorp/terraform-provider-aws
    body: |
      Had to pin the provider from 5.70.0 down to 5.30.0 because of a module, and now:

      ```
      ╷
      │ Error: no schema available for aws_iam_role_policies_exclusive.app while reading state; this is a bug in Terraform and should be reported
      ╵
      ```
silent:
  - title: Error on the new release
    body: |
      After upgrading the provider to 5.13.0, plan fails.

      Error: Resource instance managed by newer provider version
  - title: Identity cannot be decoded
    body: |
      Nothing changed on our side.

      Error: failed to decode identity: unsupported attribute "arn". This is most likely a bug in the Provider
  - title: Newer provider version error while moving from v4 to v5
    repository: cloudflare/terraform-provider-cloudflare
    body: |
      Terraform v1.13.1, cloudflare v5.11.0

      I changed the constraint from `~> 4` to `~> 5`, ran `init -upgrade`, and the first plan says

      ```
      ╷
      │ Error: Resource instance managed by newer provider version
      │
      │ The current state of cloudflare_ruleset.waf was created by a newer provider
      │ version than is currently selected. Upgrade the cloudflare provider to work
      │ with this state.
      ╵
      ```

      There is nothing newer to install.
  - title: Plan fails
    repository: hashicorp/terraform-provider-aws
    body: |
      Happens since 6.14.0, so for now we pinned back to 6.13.0, which works.

      ```
      ╷
      │ Error: failed to decode identity: unsupported attribute "account_id". This is most likely a bug in the Provider, providers must not change the identity schema without updating the identity schema version
      │
      │   with aws_s3_bucket.a,
      │   on main.tf line 12, in resource "aws_s3_bucket" "a":
      │   12: resource "aws_s3_bucket" "a" {
      │
      ╵
      ```
