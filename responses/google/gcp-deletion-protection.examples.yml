match:
  # Set false and went straight to destroy.
  - title: 'deletion_protection = false has no effect'
    repository: hashicorp/terraform-provider-google
    certainty: certain
    body: |
      ### Terraform Version & Provider Version(s)

      Terraform v1.6.2
      + provider registry.terraform.io/hashicorp/google v5.3.0

      ### Affected Resource(s)

      google_container_cluster

      ### Terraform Configuration

      ```tf
      resource "google_container_cluster" "demo" {
        name                = "demo"
        deletion_protection = false
      }
      ```

      ### Expected Behavior

      Cluster is deleted, it costs me money every hour.

      ### Actual Behavior

      Error: Cannot destroy cluster because deletion_protection is set to true. Set it to false to proceed with cluster deletion.

      ### Steps to reproduce

      1. terraform destroy, get the error
      2. add the line above
      3. terraform destroy, get the error again

  # Block removed while the guard is in state.
  - title: 'can''t remove cloud run job'
    repository: hashicorp/terraform-provider-google
    certainty: certain
    body: |
      We retired a batch job so I deleted its `google_cloud_run_v2_job` block and merged. CI:

      ```
      [31m╷[0m[0m
      [31m│[0m [0m[1m[31mError: [0m[0m[1mcannot destroy job without setting deletion_protection=false and running `terraform apply`[0m
      [31m╵[0m[0m
      ```

      I *am* running terraform apply, and there's no resource left in the code to set anything on. We never had such a setting either. Provider was bumped to 6.2 a few weeks ago. Workaround?

  - title: Nightly clean-up job leaves its cluster behind
    body: |
      ```
      ╷
      │ Error: Cannot destroy cluster because deletion_protection is set to true. Set
      │ it to false to proceed with cluster deletion.
      ╵
      ```

  # A VM has the same guard, in other words, and not by default.
  - title: 'Cannot destroy the old build machine'
    repository: hashicorp/terraform-provider-google
    case: vm
    never_says: ['by default']
    body: |
      ```
      Error: Cannot delete instance build-1: instance Deletion Protection is enabled. Set deletion_protection to false for this resource and run "terraform apply" before attempting to delete it.
      ```

silent:
  # The complaint is the unexpected replacement.
  - title: 'Provider upgrade wants to replace the whole SQL instance'
    repository: hashicorp/terraform-provider-google
    body: |
      ### Terraform Version & Provider Version(s)

      Terraform v1.9.0, google v5.38.0

      ### Affected Resource(s)

      google_sql_database_instance

      ### Debug Output

      ```shell
      -/+ resource "google_sql_database_instance" "prod" {
            ~ encryption_key_name = "projects/k/locations/eu/keyRings/r/cryptoKeys/sql" -> null # forces replacement

      Error: Error, failed to delete instance because deletion_protection is set to true. Set it to false to proceed with instance deletion
      ```

      ### Expected Behavior

      No diff on a field I have not touched.

      ### Actual Behavior

      The provider tried to drop our production database. Thank goodness for the guard. Why is it planning a replacement at all?

  # Asks for different guard behaviour.
  - title: 'Fail at plan time when a protected table would be destroyed'
    repository: hashicorp/terraform-provider-google
    body: |
      ### Description

      Today the check happens during apply, after IAM bindings and views that depend on the table have been removed:

      ```
      Error: cannot destroy table projects/p/datasets/d/tables/t without setting deletion_protection=false and running `terraform apply`
      ```

      That leaves a half-dismantled dataset. The value is in state, so the provider could refuse during plan.

      ### New or Affected Resource(s)

      google_bigquery_table

  # The reporter gives the cause.
  - title: 'Nightly teardown is red'
    repository: example/terraform-google-platform
    body: |
      Since provider 5, `deletion_protection` defaults to true, and our sample never sets it.

      ```
      Error: Cannot destroy cluster because deletion_protection is set to true. Set it to false to proceed with cluster deletion.
      ```
