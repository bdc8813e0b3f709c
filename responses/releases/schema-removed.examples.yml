match:
  - title: An argument that the guide renames
    certainty: certain
    says: ['renamed in acme 2.0.0', 'backup_enabled = var.backups', '~> 1.9', 2.0-upgrade-guide.md]
    body: |
      Terraform v1.9.8
      + provider registry.terraform.io/acme/acme v2.0.0

      ```
      Error: Unsupported argument

        on main.tf line 4, in resource "acme_disk" "main":
         4:   enable_backup = var.backups

      An argument named "enable_backup" is not expected here.
      ```
    facts:
      releases:
        acme/acme:
          v1.9.0:
            docs/resources/disk.md: |
              # acme_disk
              ## Argument Reference
              * `name` - (Optional)
              * `enable_backup` - (Optional)
          v2.0.0:
            docs/resources/disk.md: |
              # acme_disk
              ## Argument Reference
              * `name` - (Optional)
              * `backup_enabled` - (Optional)
            docs/guides/2.0-upgrade-guide.md: |
              ## Resource: `acme_disk`
              * `enable_backup` has been renamed to `backup_enabled`.
  - title: A resource with two successors
    says: [acme_ssd, acme_hdd, terraform state rm]
    body: |
      Terraform v1.9.8
      + provider registry.terraform.io/acme/acme v2.0.0

      ```
      Error: Invalid resource type

      The provider acme/acme does not support resource type "acme_disk".
      ```
    facts:
      releases:
        acme/acme:
          v1.9.0:
            docs/resources/disk.md: |
              # acme_disk
              ## Argument Reference
              * `name` - (Optional)
          v2.0.0:
            docs/resources/disk.md: null
            docs/resources/ssd.md: |
              # acme_ssd
              ## Argument Reference
              * `name` - (Optional)
            docs/resources/hdd.md: |
              # acme_hdd
              ## Argument Reference
              * `name` - (Optional)
            docs/guides/version-2-upgrade.md: |
              ## `acme_disk`
              This resource has been superseded by `acme_ssd` and `acme_hdd`.
  - title: An argument that only left the page
    certainty: likely
    says: [documented up to acme 1.1.0]
    never_says: [was removed]
    body: |
      Terraform v1.9.8
      + provider registry.terraform.io/acme/acme v1.2.0

      ```
      Error: Unsupported argument

        on main.tf line 4, in resource "acme_disk" "main":
         4:   legacy = true

      An argument named "legacy" is not expected here.
      ```
    facts:
      releases:
        acme/acme:
          v1.0.0:
            docs/resources/disk.md: |
              # acme_disk
              ## Argument Reference
              * `name` - (Optional)
              * `legacy` - (Optional)
          v1.1.0: {}
          v1.2.0:
            docs/resources/disk.md: |
              # acme_disk
              ## Argument Reference
              * `name` - (Optional)
  - title: A value that the guide drops
    says: [removed in acme 2.0.0]
    body: |
      Terraform v1.9.8
      + provider registry.terraform.io/acme/acme v2.0.0

      ```
      Error: expected tier to be one of ["Basic" "Standard"], got Classic

        with acme_disk.main,
        on main.tf line 4, in resource "acme_disk" "main":
      ```
    facts:
      releases:
        acme/acme:
          v1.9.0:
            docs/resources/disk.md: |
              # acme_disk
              ## Argument Reference
              * `tier` - (Optional) One of `Classic`, `Basic`.
          v2.0.0:
            docs/resources/disk.md: |
              # acme_disk
              ## Argument Reference
              * `tier` - (Optional) One of `Basic`.
            docs/guides/2.0-upgrade-guide.md: |
              ## `acme_disk`
              * The `tier` property no longer accepts the value `Classic`.
silent:
  - title: The reporter has read the guide
    body: |
      Terraform v1.9.8
      + provider registry.terraform.io/acme/acme v2.0.0

      ```
      Error: Unsupported argument

        on main.tf line 4, in resource "acme_disk" "main":
         4:   enable_backup = true

      An argument named "enable_backup" is not expected here.
      ```

      I see that it was renamed, and we have forty stacks to change.
    facts:
      releases:
        acme/acme:
          v1.9.0:
            docs/resources/disk.md: |
              # acme_disk
              ## Argument Reference
              * `name` - (Optional)
              * `enable_backup` - (Optional)
          v2.0.0:
            docs/resources/disk.md: |
              # acme_disk
              ## Argument Reference
              * `name` - (Optional)
              * `backup_enabled` - (Optional)
            docs/guides/2.0-upgrade-guide.md: |
              ## Resource: `acme_disk`
              * `enable_backup` has been renamed to `backup_enabled`.
  - title: A name that never existed
    body: |
      Terraform v1.9.8
      + provider registry.terraform.io/acme/acme v2.0.0

      ```
      Error: Unsupported argument

        on main.tf line 4, in resource "acme_disk" "main":
         4:   cost_centre = true

      An argument named "cost_centre" is not expected here.
      ```
    facts:
      releases:
        acme/acme:
          v1.9.0:
            docs/resources/disk.md: |
              # acme_disk
              ## Argument Reference
              * `name` - (Optional)
              * `enable_backup` - (Optional)
          v2.0.0:
            docs/resources/disk.md: |
              # acme_disk
              ## Argument Reference
              * `name` - (Optional)
              * `backup_enabled` - (Optional)
            docs/guides/2.0-upgrade-guide.md: |
              ## Resource: `acme_disk`
              * `enable_backup` has been renamed to `backup_enabled`.
