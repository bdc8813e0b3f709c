match:
  # Producer still holds the connection.
  - title: 'Ephemeral envs never tear down cleanly since v5'
    repository: hashicorp/terraform-provider-google
    certainty: certain
    body: |
      ### Terraform Version & Provider Version(s)

      Terraform v1.6.4, google v5.14.0

      ### Affected Resource(s)

      google_service_networking_connection

      ### Terraform Configuration

      ```tf
      resource "google_service_networking_connection" "this" {
        network                 = module.vpc.network_id
        service                 = "servicenetworking.googleapis.com"
        reserved_peering_ranges = [google_compute_global_address.this.name]
      }
      ```

      ### Debug Output

      ```shell
      2025-03-11T08:14:52.3310457Z ╷
      2025-03-11T08:14:52.3311070Z │ Error: Unable to remove Service Networking Connection, err: Error waiting
      2025-03-11T08:14:52.3311683Z │ for Delete Service Networking Connection: Error code 9, message: Failed to
      2025-03-11T08:14:52.3312296Z │ delete connection; Producer services (e.g. CloudSQL, Cloud Memstore, etc.)
      2025-03-11T08:14:52.3312909Z │ are still using this connection.
      2025-03-11T08:14:52.3313522Z ╵
      ```

      ### Actual Behavior

      There are no SQL instances left in the project. I already put a 5 minute time_sleep in between. We end up abandoning the project and cleaning by hand.

  # deletion_policy is on the SQL user, not the connection.
  - title: 'Producer services (e.g. CloudSQL, Cloud Memstore, etc.) are still using this connection'
    repository: hashicorp/terraform-provider-google
    certainty: certain
    body: |
      Get "Failed to delete connection; Producer services (e.g. CloudSQL, Cloud Memstore, etc.) are still using this connection" at the end of terraform destroy. The database was removed a minute earlier in the same run.

      ```hcl
      resource "google_sql_user" "app" {
        instance        = google_sql_database_instance.pg.name
        deletion_policy = "ABANDON"
      }

      resource "google_service_networking_connection" "pg" {
        network                 = google_compute_network.n.id
        service                 = "servicenetworking.googleapis.com"
        reserved_peering_ranges = ["pg"]
      }
      ```
      Provider 6.14.1. How do I find out which service it means?

  - title: Destroy of the review environment stops at the peering
    body: |
      ```
      Error: Unable to remove Service Networking Connection, err: Error waiting for Delete Service Networking Connection: Error code 9, message: Failed to delete connection; Producer services (e.g. CloudSQL, Cloud Memstore, etc.) are still using this connection.
      Help Token: REDACTED
      ```

  # From 8.1.0, the provider can remove the peering.
  - title: 'Preview environments cannot be torn down'
    repository: hashicorp/terraform-provider-google
    says: ['deletion_policy = "REMOVE_PEERING"', 'cuts off']
    body: |
      provider registry.terraform.io/hashicorp/google v8.3.0

      ```
      Error: Unable to remove Service Networking Connection, err: Error waiting for Delete Service Networking Connection: Error code 9, message: Failed to delete connection; Producer services (e.g. CloudSQL, Cloud Memstore, etc.) are still using this connection.
      ```

  # Before 8.1.0, the provider takes that value for an ordinary delete.
  - title: 'Destroy stops at the connection'
    repository: hashicorp/terraform-provider-google
    says: ['deletion_policy = "ABANDON"', 'After an upgrade to 8.1.0 or later, `"REMOVE_PEERING"`']
    body: |
      provider registry.terraform.io/hashicorp/google v7.20.0

      ```
      Error: Unable to remove Service Networking Connection, err: Error waiting for Delete Service Networking Connection: Error code 9, message: Failed to delete connection; Producer services (e.g. CloudSQL, Cloud Memstore, etc.) are still using this connection.
      ```

silent:
  # ABANDON is already in use.
  - title: 'VPC can''t be deleted after abandoning the connection'
    repository: hashicorp/terraform-provider-google
    body: |
      We used to hit "Unable to remove Service Networking Connection, err: Error waiting for Delete Service Networking Connection: Error code 9, message: Failed to delete connection; Producer services (e.g. CloudSQL, Cloud Memstore, etc.) are still using this connection." and so moved to

      ```hcl
      resource "google_service_networking_connection" "c" {
        network         = google_compute_network.n.id
        service         = "servicenetworking.googleapis.com"
        deletion_policy = "ABANDON"
      }
      ```
      That step passes now, but the network deletion then fails because of the leftover peering. Is there a resource that would remove only the peering on destroy?

  # The wrapped error is a permission failure.
  - title: 'Unable to remove Service Networking Connection'
    repository: hashicorp/terraform-provider-google
    body: |
      ### Terraform Version & Provider Version(s)

      Terraform v1.7.0, google v5.10.0

      ### Affected Resource(s)

      google_service_networking_connection

      ### Terraform Configuration

      _No response_

      ### Debug Output

      ```shell
      ╷
      │ Error: Unable to remove Service Networking Connection, err: googleapi: Error
      │ 403: Permission denied to delete peering for service
      │ 'servicenetworking.googleapis.com'., forbidden
      ╵
      ```

      ### Expected Behavior

      destroy works with the same roles that were enough on 4.x

      ### Actual Behavior

      Fails. Cloud SQL is long gone, no producer is using it.

      ### Steps to reproduce

      _No response_

      ### Important Factoids

      _No response_

      ### References
