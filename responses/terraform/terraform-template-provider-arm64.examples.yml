match:
  # template provider on darwin_arm64.
  - title: '[Bug]: cannot init on new MacBook'
    repository: hashicorp/terraform-provider-aws
    certainty: certain
    body: |
      ### Terraform Core Version

      1.6.3

      ### AWS Provider Version

      5.25.0

      ### Affected Resource(s)

      aws_instance

      ### Expected Behavior

      init works like on my old laptop

      ### Actual Behavior

      AWS provider downloads, then init aborts. When will you publish an M2 build?

      ### Relevant Error/Panic Output Snippet

      ```shell
      ╷
      │ Error: Incompatible provider version
      │
      │ Provider registry.terraform.io/hashicorp/template v2.2.0 does not have a
      │ package available for your current platform, darwin_arm64.
      │
      │ Provider releases are separate from Terraform CLI releases, so not all
      │ providers are available for all platforms.
      ╵
      ```

      ### Terraform Configuration Files

      ```hcl
      data "template_file" "userdata" {
        template = file("init.sh.tpl")
      }
      ```

      ### Would you like to implement a fix?

      No

  # The providers lock wording.
  - title: 'providers lock fails for mac'
    repository: hashicorp/terraform-provider-azurerm
    certainty: certain
    body: |
      We're adding platforms to the lock file as two people have joined with Macs.

      ```
      $ terraform providers lock -platform=linux_amd64 -platform=darwin_arm64
      - Fetching hashicorp/azurerm 3.75.0 for darwin_arm64...
      Error: Could not retrieve providers for locking

      Terraform failed to fetch the requested providers for darwin_arm64 in order to calculate their checksums: some providers could not be installed:
      - registry.terraform.io/hashicorp/template: provider registry.terraform.io/hashicorp/template 2.2.0 is not available for darwin_arm64.
      ```
      We only declare azurerm. I don't know what pulls the other one in, maybe the old VM module.

  - title: init fails for one colleague only
    body: |
      ```
      Error: Incompatible provider version

      Provider registry.terraform.io/hashicorp/template v2.1.2 does not have a package available for your current platform, darwin_arm64.
      ```

  # Cut off before the platform.
  - title: 'template v2.2.0 does not have a package available'
    repository: hashicorp/terraform
    body: |
      terraform init stops there on my new laptop.

      ```
      Terraform v1.9.8
      on darwin_arm64
      ```

silent:
  # Names another provider: an old pin.
  - title: 'No darwin_arm64 package'
    repository: hashicorp/terraform-provider-aws
    body: |
      Old project, new M3.

      ```
      ╷
      │ Error: Incompatible provider version
      │
      │ Provider registry.terraform.io/hashicorp/aws v2.70.0 does not have a package
      │ available for your current platform, darwin_arm64.
      │
      │ Provider releases are separate from Terraform CLI releases, so not all
      │ providers are available for all platforms.
      ╵
      ```

      We got rid of hashicorp/template last year so that's not it. We can't move off 2.70 until Q3. Could you publish a build for it?

  # Another platform.
  - title: 'init fails on Graviton runners'
    repository: hashicorp/terraform-provider-aws
    body: |
      Moved our Jenkins agents to FreeBSD on Graviton and got

      ```
      16:02:41  ╷
      16:02:41  │ Error: Incompatible provider version
      16:02:41  │
      16:02:41  │ Provider registry.terraform.io/hashicorp/template v2.2.0 does not have a
      16:02:41  │ package available for your current platform, freebsd_arm64.
      16:02:41  │
      16:02:41  │ Provider releases are separate from Terraform CLI releases, so not all
      16:02:41  │ providers are available for all platforms.
      16:02:41  ╵
      ```

      Terraform 1.5.7 from ports. The configuration uses a few `template_file` data sources for IAM policies. x86 agents are OK.
