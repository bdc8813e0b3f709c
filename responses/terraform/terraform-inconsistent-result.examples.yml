match:
  - title: Apply fails although the bucket is there
    case: vanished
    says: [import it, terraform version, the resource block, TF_LOG=DEBUG]
    never_says: tainted
    body: |
      ```
      │ Error: Provider produced inconsistent result after apply
      │
      │ When applying changes to example_bucket.logs, provider
      │ "provider[\"registry.terraform.io/example/example\"]" produced an unexpected
      │ new value: Root object was present, but now absent.
      │
      │ This is a bug in the provider, which should be reported in the provider's own issue tracker.
      ```
  - title: Rule comes back disabled
    case: changed
    says: ['`.rule[0].enabled`', destroys and recreates, TF_LOG=DEBUG]
    never_says: [terraform version, the resource block]
    body: |
      Terraform v1.9.5
      + provider registry.terraform.io/example/example v2.3.0

      ```hcl
      resource "example_firewall" "main" {
        rule {
          enabled = true
        }
      }
      ```
      ```
      Error: Provider produced inconsistent result after apply

      When applying changes to example_firewall.main, provider "provider[\"registry.terraform.io/example/example\"]"
      produced an unexpected new value: .rule[0].enabled: was cty.True, but now cty.False.
      ```
  - title: Create fails on 0.12
    case: vanished
    body: |
      When applying changes to example_user.ann, provider "example" produced an unexpected new value for was present, but now absent.
silent:
  - title: Read drops the rule
    body: |
      flattenRules in resource_firewall.go skips disabled rules, hence:

      Error: Provider produced inconsistent result after apply

      When applying changes to example_firewall.main, provider "example" produced an unexpected new value: .rule: block count changed from 1 to 0.
  - title: Warning in the log
    body: |
      ```
      [WARN] Provider "example" produced an unexpected new value for example_disk.a, but we are tolerating it because it is using the legacy plugin SDK.
      ```
  - title: Unknown value after apply
    body: |
      Error: Provider returned invalid result object after apply

      After the apply operation, the provider still indicated an unknown value for example_disk.a.size.
  - title: Subnet is planned again each time
    repository: hashicorp/terraform-provider-azurerm
    body: |
      [WARN] Provider "registry.terraform.io/hashicorp/azurerm" produced an unexpected new value for azurerm_subnet.a during refresh.
            - Root object was present, but now absent

      The subnet is planned again each time.
