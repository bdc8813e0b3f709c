match:
  # ~> 5.80 against >= 6.0.0.
  - title: '[Bug]: registry has no releases of hashicorp/aws'
    repository: hashicorp/terraform-provider-aws
    certainty: certain
    says: ['>= 3.29.0, >= 4.66.0, ~> 5.80, >= 6.0.0', 'hashicorp/aws']
    body: |
      ### Terraform and AWS Provider Version

      Terraform v1.11.4

      ### Affected Resource(s) or Data Source(s)

      n/a

      ### Expected Behavior

      init works

      ### Actual Behavior

      Since this morning. Is the registry down? I already tried `init -upgrade` and deleting the lock file.

      ### Relevant Error/Panic Output

      ```shell
      ╷
      │ Error: Failed to query available provider packages
      │
      │ Could not retrieve the list of available versions for provider
      │ hashicorp/aws: no available releases match the given constraints >= 3.29.0,
      │ >= 4.66.0, ~> 5.80, >= 6.0.0
      ╵
      ```

      ### Sample Terraform Configuration

      <details open>
      <summary>Click to expand configuration</summary>

      ```hcl
      module "vpc" {
        source = "terraform-aws-modules/vpc/aws"
      }
      ```
      </details>

      ### Steps to Reproduce

      ### Debug Logging

      ### GenAI / LLM Assisted Development

      ### Important Facts and References

      ### Would you like to implement a fix?

      No

  # < 6.0.0 against >= 6.11.0.
  - title: 'init fails after adding the GKE module'
    repository: hashicorp/terraform-provider-google
    certainty: certain
    says: ['>= 4.64.0, < 6.0.0, >= 6.11.0, < 7.0.0', 'hashicorp/google']
    body: |
      ```
      [31m╷[0m[0m
      [31m│[0m [0m[1m[31mError: [0m[0m[1mFailed to query available provider packages[0m
      [31m│[0m [0m
      [31m│[0m [0mCould not retrieve the list of available versions for
      [31m│[0m [0mprovider hashicorp/google: no available releases match
      [31m│[0m [0mthe given constraints >= 4.64.0, < 6.0.0, >= 6.11.0, <
      [31m│[0m [0m7.0.0
      [31m╵[0m[0m
      ```

      My own required_providers has no version at all so I don't understand where all these numbers come from. I call the network, project-factory and kubernetes-engine modules. Which version of the provider do I need to install?

  # Two providers conflict, after one whose constraint can be met.
  - title: 'init fails three times over'
    repository: hashicorp/terraform-provider-google
    says: ['One version of `hashicorp/google` must', '`hashicorp/google-beta ~> 5.10, >= 6.14.0`']
    never_says: ['hashicorp/time']
    body: |
      ```
      Error: Failed to query available provider packages

      Could not retrieve the list of available versions for provider hashicorp/time: no available releases match the given constraints >= 9.0.0

      Error: Failed to query available provider packages

      Could not retrieve the list of available versions for provider hashicorp/google: no available releases match the given constraints ~> 5.0, >= 6.11.0

      Error: Failed to query available provider packages

      Could not retrieve the list of available versions for provider hashicorp/google-beta: no available releases match the given constraints ~> 5.10, >= 6.14.0
      ```

  # The wording of Terraform 0.12.
  - title: 'No suitable version of aws'
    repository: hashicorp/terraform-provider-aws
    body: |
      ```
      Error: no suitable version is available

      No provider "aws" plugins meet the constraint "~> 2.70,>= 3.10".
      ```

  # The list is cut off after it has become impossible.
  - title: 'init broke overnight'
    repository: hashicorp/terraform-provider-aws
    body: |
      It ends with `no available releases match the given constraints >= 2.0.0, < 3.0.0, >= 3.4.0,`

silent:
  # The list is satisfiable: unpublished release.
  - title: '6.14.0 not available'
    repository: hashicorp/terraform-provider-aws
    body: |
      The GitHub release was tagged 40 minutes ago and dependabot already opened the PR, but

      ```
      ╷
      │ Error: Failed to query available provider packages
      │
      │ Could not retrieve the list of available versions for provider
      │ hashicorp/aws: no available releases match the given constraints >= 5.0.0,
      │ ~> 6.0, 6.14.0, < 7.0.0
      ╵
      ```

      registry.terraform.io still shows 6.13.0 as latest. Did the publish job fail?

  # Lock file mismatch.
  - title: 'Cannot init after bumping version'
    repository: hashicorp/terraform-provider-azurerm
    body: |
      ### Terraform Version

      1.9.8

      ### AzureRM Provider Version

      4.12.0

      ### Affected Resource(s)/Data Source(s)

      n/a

      ### Terraform Configuration Files

      ```hcl
      azurerm = {
        source  = "hashicorp/azurerm"
        version = "~> 4.12"
      }
      ```

      ### Debug Output/Panic Output

      ```shell
      ╷
      │ Error: Failed to query available provider packages
      │
      │ Could not retrieve the list of available versions for provider
      │ hashicorp/azurerm: locked provider registry.terraform.io/hashicorp/azurerm
      │ 3.116.0 does not match configured version constraint ~> 4.12; must use
      │ terraform init -upgrade to allow selection of new versions
      ╵
      ```

      ### Expected Behaviour

      _No response_

      ### Actual Behaviour

      init fails in the pipeline

      ### Steps to Reproduce

      _No response_

      ### Important Factoids

      _No response_

      ### References
