match:
  - title: Secret cannot be created again
    body: |
      It was destroyed last week, and at that time it had no window of its own.

      resource "aws_secretsmanager_secret" "api" {
        recovery_window_in_days = 0
      }

      Error: You can't create this secret because a secret with this name is already scheduled for deletion.
  # Move deleted the secret; the name is held.
  - title: '[Bug]: moved secret into a module, now can''t apply'
    repository: hashicorp/terraform-provider-aws
    certainty: certain
    says: ['prod/db']
    body: |
      ### Terraform and AWS Provider Version

      Terraform v1.10.2, aws v5.82.2

      ### Affected Resource(s) or Data Source(s)

      aws_secretsmanager_secret

      ### Expected Behavior

      Refactor applies.

      ### Actual Behavior

      The old one was destroyed and the new one spins for two minutes and fails. Prod has no DB password right now.

      ### Relevant Error/Panic Output

      ```shell
      module.db.aws_secretsmanager_secret.this: Still creating... [2m0s elapsed]
      Error: creating Secrets Manager Secret (prod/db): InvalidRequestException: You can't create this secret because a secret with this name is already scheduled for deletion.
      ```

      ### Sample Terraform Configuration

      <details open>
      <summary>Click to expand configuration</summary>

      ```hcl
      resource "aws_secretsmanager_secret" "this" {
        name = "${var.env}/db"
      }
      ```
      </details>

      ### Steps to Reproduce

      ### Debug Logging

      ### GenAI / LLM Assisted Development

      ### Important Facts and References

      ### Would you like to implement a fix?

      No

  # The window was set to 0 only after the destroy.
  - title: 'recovery_window_in_days = 0 does nothing'
    repository: hashicorp/terraform-provider-aws
    certainty: certain
    body: |
      Destroyed my dev stack yesterday with the default settings. Today apply gave

      > InvalidRequestException: You can't create this secret because a secret with this name is already scheduled for deletion.

      so I added the line a blog recommended:

      ```hcl
      resource "aws_secretsmanager_secret" "api" {
        name                    = "dev-api-token"
        recovery_window_in_days = 0 # added today
      }
      ```

      and applied again. Exactly the same message. aws 5.60.

silent:
  # The window was already 0.
  - title: 'Replace races with forced deletion'
    repository: hashicorp/terraform-provider-aws
    body: |
      ### Terraform Core Version

      1.6.5

      ### AWS Provider Version

      5.30.0

      ### Affected Resource(s)

      aws_secretsmanager_secret

      ### Expected Behavior

      destroy immediately followed by apply works

      ### Actual Behavior

      This resource has had a zero window since the day it was written. Our test harness destroys and re-applies back to back and now and then gets the error; five minutes later it's fine.

      ### Relevant Error/Panic Output Snippet

      ```shell
      Error: creating Secrets Manager Secret (it-token): InvalidRequestException: You can't create this secret because a secret with this name is already scheduled for deletion.
      ```

      ### Terraform Configuration Files

      ```hcl
      resource "aws_secretsmanager_secret" "t" {
        name                    = "it-token"
        recovery_window_in_days = 0
      }
      ```

      ### Would you like to implement a fix?

      No

  # A different message.
  - title: 'secret version fails, marked for deletion'
    repository: hashicorp/terraform-provider-aws
    body: |
      Somebody deleted a secret in the console and now plan can't get past the data source:

      ```
      ╷
      │ Error: reading Secrets Manager Secret Version (shared/smtp|AWSCURRENT):
      │ InvalidRequestException: You can't perform this operation on the secret
      │ because it was marked for deletion.
      │
      │   with data.aws_secretsmanager_secret_version.smtp,
      ╵
      ```

      It's scheduled for deletion on the 30th. We don't own that secret. Can the data source return null instead?

  # The reporter gives the cause.
  - title: 'Stack cannot be rebuilt'
    repository: example/terraform-aws-agent
    body: |
      Secrets Manager takes 30 days to free a name, so a fixed one does not suit this module.

      ```
      Error: creating Secrets Manager Secret: InvalidRequestException: You can't create this secret because a secret with this name is already scheduled for deletion.
      ```
