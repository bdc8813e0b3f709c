match:
  # Binding races the cluster.
  - title: 'Identity Pool does not exist on fresh project'
    repository: hashicorp/terraform-provider-google
    certainty: likely
    says: ['puffin-dev.svc.id.goog']
    body: |
      ### Terraform Version & Provider Version(s)

      Terraform v1.8.0, google v5.24.0

      ### Affected Resource(s)

      google_service_account_iam_member

      ### Terraform Configuration

      ```tf
      resource "google_container_cluster" "main" {
        name = "main"
        workload_identity_config {
          workload_pool = "${var.project}.svc.id.goog"
        }
      }
      resource "google_service_account_iam_member" "dns" {
        service_account_id = google_service_account.dns.name
        role               = "roles/iam.workloadIdentityUser"
        member             = "serviceAccount:${var.project}.svc.id.goog[external-dns/external-dns]"
      }
      ```

      ### Debug Output

      ```shell
      Error: Error applying IAM policy for service account: googleapi: Error 400: Identity Pool does not exist (puffin-dev.svc.id.goog). Please check that you specified a valid resource name as returned in the `name` attribute in the configuration API., badRequest
      ```

      ### Expected Behavior

      ### Actual Behavior

      Fails ten seconds in. As you see Workload Identity is enabled in the config.

      ### Steps to reproduce

      ### Important Factoids

      ### References

  # No cluster has Workload Identity.
  - title: 'how do I create the svc.id.goog pool'
    repository: hashicorp/terraform-provider-google
    certainty: likely
    says: ['stoat-42.svc.id.goog']
    body: |
      Following the cert-manager guide. The binding for `serviceAccount:stoat-42.svc.id.goog[cert-manager/cert-manager]` fails:

      > Error: Error setting IAM policy for service account
      > 'projects/stoat-42/serviceAccounts/dns01@stoat-42.iam.gserviceaccount.com':
      > googleapi: Error 400: Identity Pool does not exist (stoat-42.svc.id.goog).
      > Please check that you specified a valid resource name as returned in the
      > `name` attribute in the configuration API., badRequest

      I tried creating it with google_iam_workload_identity_pool but dots aren't allowed in the id. My cluster is a plain google_container_cluster with just name, location and node count.

  # Before 3.90.0 the argument had another name.
  - title: 'Binding fails in a new project'
    repository: hashicorp/terraform-provider-google
    says: ['identity_namespace =']
    never_says: ['workload_pool']
    body: |
      provider registry.terraform.io/hashicorp/google v3.51.0

      ```
      Error: Error applying IAM policy for service account 'ci@wren-dev.iam.gserviceaccount.com': googleapi: Error 400: Identity namespace does not exist (wren-dev.svc.id.goog)., badRequest
      ```

silent:
  # A federation pool.
  - title: 'GitHub OIDC binding: Identity Pool does not exist'
    repository: hashicorp/terraform-provider-google
    body: |
      ### Terraform Version & Provider Version(s)

      Terraform v1.9.5, google v6.2.0

      ### Affected Resource(s)

      google_service_account_iam_member

      ### Terraform Configuration

      ```tf
      resource "google_service_account_iam_member" "gha" {
        role   = "roles/iam.workloadIdentityUser"
        member = "principalSet://iam.googleapis.com/projects/${var.project_id}/locations/global/workloadIdentityPools/github/attribute.repository/acme/site"
      }
      ```

      ### Debug Output

      ```shell
      Error: Error applying IAM policy: googleapi: Error 400: Identity Pool does not exist (projects/acme-ci/locations/global/workloadIdentityPools/github). Please check that you specified a valid resource name as returned in the `name` attribute in the configuration API., badRequest
      ```

      ### Expected Behavior

      _No response_

      ### Actual Behavior

      The pool is visible in the console.

      ### Steps to reproduce

      _No response_

      ### Important Factoids

      _No response_

      ### References

  # Workload Identity already works in that project.
  - title: 'One binding out of many rejected'
    repository: hashicorp/terraform-provider-google
    body: |
      Pods in `mink-prod` have been authenticating through mink-prod.svc.id.goog for eighteen months, and there are 31 bindings like this in the same state, all healthy. Adding number 32 this morning:

      ```
      Error: Error applying IAM policy for service account: googleapi: Error 400: Identity Pool does not exist (mink-prod.svc.id.goog). Please check that you specified a valid resource name as returned in the `name` attribute in the configuration API., badRequest
      ```

      member is `serviceAccount:mink-prod.svc.id.goog[billing/exporter]`. The clusters are up. Outage, or something in 6.19?

  # The reporter gives the cause.
  - title: 'First apply fails in a new project'
    repository: example/terraform-google-platform
    body: |
      The binding lacks a `depends_on` to the cluster.

      ```
      Error: googleapi: Error 400: Identity Pool does not exist (wren-dev.svc.id.goog).
      ```
