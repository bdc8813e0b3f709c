match:
  # amd64 build on an M2.
  - title: '[Bug]: timeout while waiting for plugin to start since 5.70'
    repository: hashicorp/terraform-provider-aws
    certainty: likely
    body: |
      ### Terraform Core Version

      Terraform v1.9.7
      on darwin_amd64

      ### AWS Provider Version

      5.72.1

      ### Affected Resource(s)

      all

      ### Actual Behavior

      Four of five plans fail, and leftover provider processes sit at 100% CPU. Already rebooted and deleted .terraform.

      ### Relevant Error/Panic Output Snippet

      ```shell
      ╷
      │ Error: Failed to load plugin schemas
      │
      │ Error while loading schemas for plugin components: Failed to obtain provider
      │ schema: Could not load the schema for provider
      │ registry.terraform.io/hashicorp/aws: failed to instantiate provider
      │ "registry.terraform.io/hashicorp/aws" to obtain schema: timeout while
      │ waiting for plugin to start..
      ╵
      ```

      ### Important Factoids

      MacBook Pro M2 Max, Sonoma 14.7

      ### Would you like to implement a fix?

      No

  # Hang at full CPU, Intel provider path, arm64 hardware.
  - title: 'plan hangs forever, fan spinning'
    repository: hashicorp/terraform-provider-aws
    certainty: likely
    body: |
      No error, it just never returns, maybe every second run. Activity Monitor has the provider pinned at 100%.

      ```
      $ ps ax | grep provider
      41877 R+  14:02.11 .terraform/providers/registry.terraform.io/hashicorp/aws/5.81.0/darwin_amd64/terraform-provider-aws_v5.81.0_x5
      $ uname -m
      arm64
      ```

      I set this laptop up with Migration Assistant from my previous one. Colleagues with the same repo have no problem. Pinning 5.60 seems to make it rarer.

  - title: Provider does not start on my new M2 laptop
    body: |
      ```
      Terraform v1.9.5
      on darwin_amd64
      ```

      ```
      Error: Failed to load plugin schemas

      Error while loading schemas for plugin components: Failed to obtain provider schema: Could not load the schema for provider registry.terraform.io/hashicorp/awscc: failed to instantiate provider "registry.terraform.io/hashicorp/awscc" to obtain schema: timeout while waiting for plugin to start..
      ```

  # The plugin dies in place of hanging.
  - title: 'Plans fail now and then on my M2'
    repository: hashicorp/terraform-provider-aws
    body: |
      ```
      Terraform v1.5.7
      on darwin_amd64
      ```

      A retry usually passes.

      ```
      Error: Failed to load plugin schemas

      failed to instantiate provider "registry.terraform.io/hashicorp/aws" to obtain schema: Unrecognized remote plugin message:
      ```

silent:
  # Already a native build.
  - title: '[Bug]: plugin start timeout on M1'
    repository: hashicorp/terraform-provider-aws
    body: |
      ### Terraform Core Version

      Terraform v1.9.8
      on darwin_arm64

      ### AWS Provider Version

      5.74.0

      ### Affected Resource(s)

      all

      ### Expected Behavior

      ### Actual Behavior

      Began when IT rolled out a new endpoint scanner. I used to have the darwin_amd64 build but replaced it last year.

      ### Relevant Error/Panic Output Snippet

      ```shell
      Error: Failed to load plugin schemas

      Error while loading schemas for plugin components: Failed to obtain provider schema: Could not load the schema for provider registry.terraform.io/hashicorp/aws: failed to instantiate provider "registry.terraform.io/hashicorp/aws" to obtain schema: timeout while waiting for plugin to start..
      ```

      ### Terraform Configuration Files

      ### Steps to Reproduce

      ### Debug Output

      ### Important Factoids

      M1 Pro, 32 GB

      ### Would you like to implement a fix?

      No

  # The Mac is Intel.
  - title: 'Failed to load plugin schemas on my Mac'
    repository: hashicorp/terraform-provider-aws
    body: |
      ```
      ╷
      │ Error: Failed to load plugin schemas
      │
      │ Error while loading schemas for plugin components: Failed to obtain provider
      │ schema: Could not load the schema for provider
      │ registry.terraform.io/hashicorp/aws: failed to instantiate provider
      │ "registry.terraform.io/hashicorp/aws" to obtain schema: timeout while
      │ waiting for plugin to start..
      ╵
      ```

      Terraform v1.8.5 on darwin_amd64, 2018 MacBook Air (Core i5, 8 GB). The teammates with M3s don't see it. It's worse when Docker is running. Can the timeout be made longer?
