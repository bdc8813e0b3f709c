match:
  - title: An argument that the changelog announces
    certainty: certain
    says: ['arrived in acme 1.1.0', 'version = "~> 1.1"', blob/v1.1.0/docs/resources/disk.md]
    body: |
      Terraform v1.9.8
      + provider registry.terraform.io/acme/acme v1.0.0

      ```
      Error: Unsupported argument

        on main.tf line 4, in resource "acme_disk" "main":
         4:   encrypted = true

      An argument named "encrypted" is not expected here.
      ```
    facts:
      releases:
        acme/acme:
          v1.0.0:
            docs/resources/disk.md: |
              # acme_disk
              ## Argument Reference
              * `name` - (Optional)
          v1.1.0:
            docs/resources/disk.md: |
              # acme_disk
              ## Argument Reference
              * `name` - (Optional)
              * `encrypted` - (Optional)
          v1.2.0:
            CHANGELOG.md: |
              ## 1.1.0
              * `acme_disk`: add `encrypted`
  - title: A resource from the next major version
    says: ['documented since acme 2.0.1', '>= 2.0.1, < 3.0.0', new major version]
    body: |
      Terraform v1.9.8
      + provider registry.terraform.io/acme/acme v1.0.0

      ```
      Error: Invalid resource type

      The provider acme/acme does not support resource type "acme_volume".
      ```
    facts:
      releases:
        acme/acme:
          v1.0.0:
            docs/resources/disk.md: |
              # acme_disk
              ## Argument Reference
              * `name` - (Optional)
          v2.0.0: {}
          v2.0.1:
            docs/resources/volume.md: |
              # acme_volume
              ## Argument Reference
              * `name` - (Optional)
  - title: A value, with no version given
    certainty: likely
    says: [terraform version]
    body: |
      ```
      Error: expected tier to be one of ["Basic" "Standard"], got Premium

        with acme_disk.main,
        on main.tf line 4, in resource "acme_disk" "main":
      ```
    facts:
      releases:
        acme/acme:
          v1.0.0:
            docs/resources/disk.md: |
              # acme_disk
              ## Argument Reference
              * `tier` - (Optional) One of `Basic`, `Standard`.
          v1.1.0:
            docs/resources/disk.md: |
              # acme_disk
              ## Argument Reference
              * `tier` - (Optional) One of `Basic`, `Standard`, `Premium`.
  - title: A block that is still in beta
    says: [hashicorp/google-beta]
    body: |
      Terraform v1.9.8
      + provider registry.terraform.io/hashicorp/google v1.0.0

      ```
      Error: Unsupported block type

        on main.tf line 4, in resource "google_widget" "main":
         4:   mesh {

      Blocks of type "mesh" are not expected here.
      ```
    facts:
      releases:
        hashicorp/google:
          v1.0.0:
            website/docs/r/widget.html.markdown: |
              # google_widget
              ## Argument Reference
              * `name` - (Optional)
          v1.1.0:
            website/docs/r/widget.html.markdown: |
              # google_widget
              ## Argument Reference
              * `name` - (Optional)
              * `mesh` - (Optional, [Beta](../guides/provider_versions.html.markdown))
silent:
  - title: The reporter's own release documents it
    body: |
      Terraform v1.9.8
      + provider registry.terraform.io/acme/acme v1.1.0

      ```
      Error: Unsupported argument

        on main.tf line 4, in resource "acme_disk" "main":
         4:   encrypted = true

      An argument named "encrypted" is not expected here.
      ```
    facts:
      releases:
        acme/acme:
          v1.0.0:
            docs/resources/disk.md: |
              # acme_disk
              ## Argument Reference
              * `name` - (Optional)
          v1.1.0:
            docs/resources/disk.md: |
              # acme_disk
              ## Argument Reference
              * `name` - (Optional)
              * `encrypted` - (Optional)
  - title: The reporter knows when it came
    body: |
      Terraform v1.9.8
      + provider registry.terraform.io/acme/acme v1.0.0

      ```
      Error: Unsupported argument

        on main.tf line 4, in resource "acme_disk" "main":
         4:   encrypted = true

      An argument named "encrypted" is not expected here.
      ```

      It was added in 1.1.0, but we cannot move yet.
    facts:
      releases:
        acme/acme:
          v1.0.0:
            docs/resources/disk.md: |
              # acme_disk
              ## Argument Reference
              * `name` - (Optional)
          v1.1.0:
            docs/resources/disk.md: |
              # acme_disk
              ## Argument Reference
              * `name` - (Optional)
              * `encrypted` - (Optional)
