match:
  - title: The pool cannot be resized
    repository: acme/terraform-provider-gears
    body: |
      Terraform v1.9.5
      + provider registry.terraform.io/acme/gears v2.3.0

      ```
      Error: updating Pool (web-2): PoolLocked: Pool web-2 cannot be resized while a snapshot is pending.
      ```
    facts:
      issues:
        - number: 12
          title: Resizing fails during the nightly snapshot
          body: 'Error updating pool: PoolLocked: Pool db-1 cannot be resized while a snapshot is pending.'
          state: closed
          state_reason: completed
          milestone: {title: v2.10.0, state: closed}
    certainty: likely
    says: ['version = ">= 2.10.0, < 3.0.0"', 2.3.0, /issues/12]
    never_says: major
  - title: Fixed in the next major version, in an export that has no state for the milestone
    repository: acme/terraform-provider-gears
    body: |
      Terraform v1.9.5
      + provider registry.terraform.io/acme/gears v2.3.0

      ```
      Error: updating Pool (web-2): PoolLocked: Pool web-2 cannot be resized while a snapshot is pending.
      ```
    facts:
      issues:
        - number: 12
          title: Resizing fails during the nightly snapshot
          body: 'Error updating pool: PoolLocked: Pool db-1 cannot be resized while a snapshot is pending.'
          state: closed
          state_reason: completed
          milestone: {title: 3.0.0}
    says: ['version = ">= 3.0.0, < 4.0.0"', major]

silent:
  - title: The reporter has that release
    repository: acme/terraform-provider-gears
    body: |
      Terraform v1.9.5
      + provider registry.terraform.io/acme/gears v2.3.0

      ```
      Error: updating Pool (web-2): PoolLocked: Pool web-2 cannot be resized while a snapshot is pending.
      ```
    facts:
      issues:
        - number: 12
          title: Resizing fails during the nightly snapshot
          body: 'Error updating pool: PoolLocked: Pool db-1 cannot be resized while a snapshot is pending.'
          state: closed
          state_reason: completed
          milestone: {title: v2.3.0, state: closed}
  - title: The release is not out
    repository: acme/terraform-provider-gears
    body: |
      Terraform v1.9.5
      + provider registry.terraform.io/acme/gears v2.3.0

      ```
      Error: updating Pool (web-2): PoolLocked: Pool web-2 cannot be resized while a snapshot is pending.
      ```
    facts:
      issues:
        - number: 12
          title: Resizing fails during the nightly snapshot
          body: 'Error updating pool: PoolLocked: Pool db-1 cannot be resized while a snapshot is pending.'
          state: closed
          state_reason: completed
          milestone: {title: v2.10.0, state: open}
  - title: The milestone is no release
    repository: acme/terraform-provider-gears
    body: |
      Terraform v1.9.5
      + provider registry.terraform.io/acme/gears v2.3.0

      ```
      Error: updating Pool (web-2): PoolLocked: Pool web-2 cannot be resized while a snapshot is pending.
      ```
    facts:
      issues:
        - number: 12
          title: Resizing fails during the nightly snapshot
          body: 'Error updating pool: PoolLocked: Pool db-1 cannot be resized while a snapshot is pending.'
          state: closed
          state_reason: completed
          milestone: {title: Post-3.0.0, state: closed}
  - title: It was not fixed
    repository: acme/terraform-provider-gears
    body: |
      Terraform v1.9.5
      + provider registry.terraform.io/acme/gears v2.3.0

      ```
      Error: updating Pool (web-2): PoolLocked: Pool web-2 cannot be resized while a snapshot is pending.
      ```
    facts:
      issues:
        - number: 12
          title: Resizing fails during the nightly snapshot
          body: 'Error updating pool: PoolLocked: Pool db-1 cannot be resized while a snapshot is pending.'
          state: closed
          state_reason: not_planned
          milestone: {title: v2.10.0, state: closed}
  - title: A module's releases are not the provider's
    repository: acme/terraform-gears-pool
    body: |
      Terraform v1.9.5
      + provider registry.terraform.io/acme/gears v2.3.0

      ```
      Error: updating Pool (web-2): PoolLocked: Pool web-2 cannot be resized while a snapshot is pending.
      ```
    facts:
      issues:
        - number: 12
          title: Resizing fails during the nightly snapshot
          body: 'Error updating pool: PoolLocked: Pool db-1 cannot be resized while a snapshot is pending.'
          state: closed
          state_reason: completed
          milestone: {title: v2.10.0, state: closed}
  - title: Only Terraform's version, and another provider's
    repository: acme/terraform-provider-gears
    body: |
      Terraform v1.9.5
      + provider registry.terraform.io/hashicorp/random v2.3.0

      ```
      Error: updating Pool (web-2): PoolLocked: Pool web-2 cannot be resized while a snapshot is pending.
      ```
    facts:
      issues:
        - number: 12
          title: Resizing fails during the nightly snapshot
          body: 'Error updating pool: PoolLocked: Pool db-1 cannot be resized while a snapshot is pending.'
          state: closed
          state_reason: completed
          milestone: {title: v2.10.0, state: closed}
