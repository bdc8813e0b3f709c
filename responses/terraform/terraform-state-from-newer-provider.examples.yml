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
silent:
  - title: Error on the new release
    body: |
      After upgrading the provider to 5.13.0, plan fails.

      Error: Resource instance managed by newer provider version
  - title: Identity cannot be decoded
    body: |
      Nothing changed on our side.

      Error: failed to decode identity: unsupported attribute "arn". This is most likely a bug in the Provider
