match:
  - title: init fails in the pipeline only
    never_says: Before Terraform 1.3
    body: |
      Terraform v1.7.5

      ```
      │ Error: Failed to install provider
      │
      │ Error while installing example/example v1.2.0: the local package for registry.terraform.io/example/example
      │ 1.2.0 doesn't match any of the checksums previously recorded in the dependency lock file (this might be
      │ because the available checksums are for packages targeting different platforms)
      ```
  - title: Required plugins are not installed
    says: Before Terraform 1.3
    body: |
      Terraform v1.1.9

      Error: Required plugins are not installed

      The installed provider plugins are not consistent with the packages selected in the dependency lock file:
        - registry.terraform.io/example/example: the cached package for registry.terraform.io/example/example 1.2.0 (in .terraform/providers) does not match any of the checksums recorded in the dependency lock file
  - title: Checksum error on the Linux runner
    body: |
      The lock file was written on a Mac, behind our mirror.

      Error: Failed to install provider

      Error while installing example/example v1.2.0: the current package for registry.terraform.io/example/example 1.2.0 doesn't match any of the checksums previously recorded in the dependency lock file
  - title: providers lock fails too
    repository: hashicorp/terraform-provider-aws
    body: |
      The lock file was made on an M1 from a mirror. I ran `terraform providers lock -platform=linux_amd64`:
      ```
      ╷
      │ Error: Could not retrieve providers for locking
      │
      │ Terraform failed to fetch the requested providers for linux_amd64 in order
      │ to calculate their checksums: some providers could not be installed:
      │ - registry.terraform.io/hashicorp/aws: the current package for
      │ registry.terraform.io/hashicorp/aws 4.1.0 doesn't match any of the checksums
      │ previously recorded in the dependency lock file.
      ╵
      ```
silent:
  - title: 1.2.0 no longer installs
    body: |
      Error: Failed to install provider

      Error while installing example/example v1.2.0: the current package for registry.terraform.io/example/example 1.2.0 doesn't match any of the checksums previously recorded in the dependency lock file
  - title: Bad archive
    body: |
      Error: Failed to install provider

      Error while installing example/example v1.2.0: archive has incorrect checksum zh:aa (expected zh:bb)
  - title: My build is refused
    body: |
      I built the provider locally to try a change.

      Error: Failed to install provider

      Error while installing example/example v1.2.0: the local package for registry.terraform.io/example/example 1.2.0 doesn't match any of the checksums previously recorded in the dependency lock file
  - title: Checksums differ for 2.9.0
    repository: grafana/terraform-provider-grafana
    body: |
      It looks like the 2.9.0 tag was pushed a second time and the assets were replaced; their timestamps are a day after the release.

      ```
      ╷
      │ Error: Failed to install provider
      │
      │ Error while installing grafana/grafana v2.9.0: the local package for
      │ registry.terraform.io/grafana/grafana 2.9.0 doesn't match any of the
      │ checksums previously recorded in the dependency lock file (this might be
      │ because the available checksums are for packages targeting different
      │ platforms)
      ╵
      ```
