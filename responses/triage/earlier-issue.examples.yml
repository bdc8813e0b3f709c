match:
  - title: The pool cannot be resized
    repository: acme/terraform-provider-gears
    body: |
      Terraform v1.9.5
      + provider registry.terraform.io/acme/gears v2.3.0

      ```
      Error: updating Pool (web-2): operation error Gears: UpdatePool, https response error StatusCode: 400, RequestID: 9c1, api error PoolLocked: Pool web-2 cannot be resized while a snapshot is pending.

        with gears_pool.web,
        on main.tf line 4, in resource "gears_pool" "web":
      ```
    facts:
      issues:
        - {number: 12, title: Resizing fails during the nightly snapshot, state: open, body: 'Error updating pool: PoolLocked: Pool db-1 cannot be resized while a snapshot is pending. status code: 400'}
        - {number: 20, title: PoolLocked on delete, state: open, body: 'Error: deleting Pool (a-1): PoolLocked: Pool a-1 cannot be deleted while it has attached workers.'}
        - number: 31
          title: cannot resize, cc @octocat
          state: closed
          state_reason: duplicate
          body: |
            It ends in this error:

            ```
            Pool batch-9 cannot be resized while a snapshot is pending.
            ```
    says: ['[#12](https://redirect.github.com/acme/terraform-provider-gears/issues/12) (open)', '(duplicate): `cannot resize, cc @octocat`']
    never_says: ['#20', regression]
  - title: The pool cannot be resized, again
    repository: acme/terraform-provider-gears
    body: |
      Terraform v1.9.5
      + provider registry.terraform.io/acme/gears v2.3.0

      ```
      Error: updating Pool (web-2): operation error Gears: UpdatePool, https response error StatusCode: 400, RequestID: 9c1, api error PoolLocked: Pool web-2 cannot be resized while a snapshot is pending.

        with gears_pool.web,
        on main.tf line 4, in resource "gears_pool" "web":
      ```
    facts:
      issues:
        - number: 12
          title: Resizing fails during the nightly snapshot
          state: closed
          body: 'Error updating pool: PoolLocked: Pool db-1 cannot be resized while a snapshot is pending. status code: 400'
          state_reason: completed
          milestone: {title: v2.1.0, state: closed}
    says: [(fixed), fixed in 2.1.0, regression]
  - title: Crash on refresh
    repository: acme/terraform-provider-gears
    body: |
      ```
      panic: runtime error: invalid memory address or nil pointer dereference

      goroutine 81 [running]:
      github.com/acme/terraform-provider-gears/internal/pool.flattenWorkers(0x0)
        internal/pool/resource.go:240 +0x3a
      ```
    facts:
      issues:
        - number: 7
          title: Plugin crashed
          state: closed
          state_reason: not_planned
          body: |
            panic: runtime error: invalid memory address or nil pointer dereference

            goroutine 12 [running]:
            github.com/acme/terraform-provider-gears/internal/pool.flattenWorkers(0xc000)
              internal/pool/resource.go:198 +0x1c
    says: [flattenWorkers, (not planned)]

silent:
  - title: 'Same as #12'
    repository: acme/terraform-provider-gears
    body: |
      Terraform v1.9.5
      + provider registry.terraform.io/acme/gears v2.3.0

      ```
      Error: updating Pool (web-2): operation error Gears: UpdatePool, https response error StatusCode: 400, RequestID: 9c1, api error PoolLocked: Pool web-2 cannot be resized while a snapshot is pending.

        with gears_pool.web,
        on main.tf line 4, in resource "gears_pool" "web":
      ```
    facts:
      issues:
        - {number: 12, title: Resizing fails during the nightly snapshot, state: open, body: 'Error updating pool: PoolLocked: Pool db-1 cannot be resized while a snapshot is pending. status code: 400'}
  - title: The first of its kind
    repository: acme/terraform-provider-gears
    body: |
      Terraform v1.9.5
      + provider registry.terraform.io/acme/gears v2.3.0

      ```
      Error: updating Pool (web-2): operation error Gears: UpdatePool, https response error StatusCode: 400, RequestID: 9c1, api error PoolLocked: Pool web-2 cannot be resized while a snapshot is pending.

        with gears_pool.web,
        on main.tf line 4, in resource "gears_pool" "web":
      ```
    facts:
      issues:
        - {number: 20, title: PoolLocked on delete, body: 'Error: deleting Pool (a-1): PoolLocked: Pool a-1 cannot be deleted while it has attached workers.'}
  - title: It times out
    repository: acme/terraform-provider-gears
    body: 'Error: waiting for Pool (web-2) update: context deadline exceeded'
    facts:
      issues:
        - {number: 3, title: Timeout, body: 'Error: waiting for Pool (db-1) update: context deadline exceeded'}
