match:
  - title: Upload fails on the first apply
    says: ['`.content_md5`', whatever feeds that value]
    never_says: terraform version
    body: |
      Terraform v1.8.2
      + provider registry.terraform.io/example/example v1.4.0

      ```
      │ Error: Provider produced inconsistent final plan
      │
      │ When expanding the plan for example_object.app to include new values learned so far during apply,
      │ provider "registry.terraform.io/example/example" produced an invalid new value for .content_md5: was
      │ cty.StringVal("a1"), but now cty.StringVal("b2").
      ```
  - title: Update turns into a replacement
    says: [the value may come from, terraform version]
    body: |
      Error: Provider produced inconsistent final plan

      When expanding the plan for example_disk.data to include new values learned so far during apply, provider "registry.terraform.io/example/example" changed the planned action from Update to DeleteThenCreate.
  - title: Only the end of the message
    repository: hashicorp/terraform-provider-aws
    body: |
      ```
      produced an invalid new value for .source_code_hash: was cty.StringVal("a"), but now cty.StringVal("b").

      This is a bug in the provider, which should be reported in the provider's own issue tracker.
      ```
      terraform apply of a saved plan
silent:
  - title: Apply stops
    body: |
      Error: Terraform produced inconsistent final plan

      When expanding the plan for example_disk.data to include new values learned so far during apply, the planned action changed from Create to NoOp.
  - title: Plan is refused
    body: |
      Error: Provider produced invalid plan

      Provider "example" planned an invalid value for example_disk.a.size: planned value cty.NumberIntVal(2) does not match config value.
  - title: Size changes during apply
    body: |
      The attribute lacks UseStateForUnknown. I can open a PR.

      Error: Provider produced inconsistent final plan
