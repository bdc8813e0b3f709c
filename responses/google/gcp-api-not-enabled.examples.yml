match:
  # The wrong API was enabled.
  - title: 'First apply in a new project fails on Cloud Run'
    repository: hashicorp/terraform-provider-google
    certainty: certain
    says: ['finch-demo-4411', 'run.googleapis.com']
    body: |
      ### Terraform Version & Provider Version(s)

      Terraform v1.9.7
      + provider registry.terraform.io/hashicorp/google v6.7.0

      ### Affected Resource(s)

      google_cloud_run_v2_service

      ### Terraform Configuration

      ```tf
      resource "google_project_service" "compute" {
        service = "compute.googleapis.com"
      }
      resource "google_cloud_run_v2_service" "web" {
        name       = "web"
        location   = "us-central1"
        depends_on = [google_project_service.compute]
      }
      ```

      ### Debug Output

      ### Expected Behavior

      ### Actual Behavior

      ```
      ╷
      │ Error: Error creating Service: googleapi: Error 403: Cloud Run Admin API has not been used in project finch-demo-4411
      │ before or it is disabled. Enable it by visiting
      │ https://console.developers.google.com/apis/api/run.googleapis.com/overview?project=finch-demo-4411 then retry. If you
      │ enabled this API recently, wait a few minutes for the action to propagate to our systems and retry.
      ╵
      ```

      ### Steps to reproduce

      ### Important Factoids

      Billing is enabled and the service account is Owner. First time with GCP.

      ### References

  # Resource Manager API must be enabled first.
  - title: 'google_project_service can''t enable anything'
    repository: hashicorp/terraform-provider-google
    certainty: certain
    says: ['540918273645', 'cloudresourcemanager.googleapis.com']
    body: |
      The whole point of this resource is to turn APIs on, yet:

      ```
      Step #2 - "tf apply": Error: Error when reading or editing Project Service : googleapi: Error 403: Cloud Resource Manager API has not been used in project 540918273645 before or it is disabled. Enable it by visiting https://console.developers.google.com/apis/api/cloudresourcemanager.googleapis.com/overview?project=540918273645 then retry. If you enabled this API recently, wait a few minutes for the action to propagate to our systems and retry., accessNotConfigured
      ```

      ```
      resource "google_project_service" "all" {
        for_each = toset(["pubsub.googleapis.com", "bigquery.googleapis.com"])
        service  = each.key
      }
      ```
      Runs in Cloud Build with its default service account. I already re-ran the build twice. What am I missing?

  # Enabled in the resource's project, but the message names the service account's.
  - title: 'API is enabled and it still says disabled'
    repository: hashicorp/terraform-provider-google
    certainty: certain
    says: ['907766554433', 'sqladmin.googleapis.com']
    body: |
      We have sqladmin enabled on `wren-app` (project number 118822334455), has been for a year, I triple checked. Terraform runs as tf@wren-seed.iam.gserviceaccount.com.

      > Error: Error, failed to create instance reports: googleapi: Error 403: Cloud SQL Admin API has not been used in project 907766554433 before or it is disabled. Enable it by visiting https://console.developers.google.com/apis/api/sqladmin.googleapis.com/overview?project=907766554433 then retry. If you enabled this API recently, wait a few minutes for the action to propagate to our systems and retry., accessNotConfigured

      I don't even recognise 907766554433. The resource has `project = "wren-app"`.

      Terraform 1.5.7 / google 4.84

  # The project is masked, and the link still names the service.
  - title: 'Scheduler job gets a 403'
    repository: hashicorp/terraform-provider-google
    says: ['gcloud services enable cloudscheduler.googleapis.com']
    never_says: ['<service>']
    body: |
      ```
      Error: Error creating Job: googleapi: Error 403: Cloud Scheduler API has not been used in project *** before or it is disabled. Enable it by visiting https://console.developers.google.com/apis/api/cloudscheduler.googleapis.com/overview?project=*** then retry.
      ```

  # Cut off before the link.
  - title: 'Cannot create a service account'
    repository: hashicorp/terraform-provider-google
    says: ['gcloud services enable iam.googleapis.com --project 481516234200']
    body: |
      ```
      Error: Error creating service account: googleapi: Error 403: Identity and Access Management (IAM) API has not been used in project 481516234200
      ```

  # Only the details name the service.
  - title: 'Workflow cannot be deployed'
    repository: hashicorp/terraform-provider-google
    says: ['gcloud services enable workflows.googleapis.com --project plover-dev']
    body: |
      ```
      Error: Error creating Workflow: googleapi: Error 403: Workflows API has not been used in project plover-dev before or it is disabled.
      Details:
      [{"metadata": {"consumer": "projects/481516234200", "service": "workflows.googleapis.com"}, "reason": "SERVICE_DISABLED"}]
      ```

  # Nothing gives the name of the service.
  - title: 'Feed fails'
    repository: hashicorp/terraform-provider-google
    says: ['Enable it from the link']
    never_says: ['<service>']
    body: |
      ```
      Error: Error creating Feed: googleapi: Error 403: Cloud Asset API has not been used in project plover-dev before or it is disabled.
      ```

silent:
  # Long enabled in that very project.
  - title: 'Intermittent SERVICE_DISABLED for an API in constant use'
    repository: hashicorp/terraform-provider-google
    body: |
      ### Terraform Version & Provider Version(s)

      Terraform v1.9.4, google v5.42.0

      ### Affected Resource(s)

      google_pubsub_topic

      ### Terraform Configuration

      _No response_

      ### Debug Output

      ```shell
      Error: Error when reading or editing PubsubTopic "projects/ibis-prod/topics/events": googleapi: Error 403: Cloud Pub/Sub API has not been used in project 662200118844 before or it is disabled. Enable it by visiting https://console.developers.google.com/apis/api/pubsub.googleapis.com/overview?project=662200118844 then retry. If you enabled this API recently, wait a few minutes for the action to propagate to our systems and retry.
      ```

      ### Expected Behavior

      Refresh succeeds each time.

      ### Actual Behavior

      Roughly one plan in twenty fails on a random topic while the other 200 topics refresh fine in the same run. 662200118844 is ibis-prod, and Pub/Sub there has carried our production traffic since 2021.
      ```
      $ gcloud services list --enabled --project 662200118844 | grep pubsub
      pubsub.googleapis.com    Cloud Pub/Sub API
      ```

      ### Steps to reproduce

      _No response_

      ### Important Factoids

      _No response_

      ### References

  # Complains of a call that should not be needed.
  - title: 'Bucket data source has started to need the Compute API'
    repository: hashicorp/terraform-provider-google
    body: |
      Since 5.x reading `data "google_storage_bucket"` makes a request to compute.projects.get only to turn a number into an ID:

      ```
      ╷
      │ Error: googleapi: Error 403: Compute Engine API has not been used in project
      │ 330044556677 before or it is disabled. Enable it by visiting
      │ https://console.developers.google.com/apis/api/compute.googleapis.com/overview?project=330044556677
      │ then retry. If you enabled this API recently, wait a few minutes for the
      │ action to propagate to our systems and retry.
      ╵
      ```

      Compute is off in our storage-only projects on purpose and it's going to stay off. Looking up a bucket has no business touching it; please use Resource Manager or skip the lookup.

  # The same configuration worked one minor release ago.
  - title: 'Bucket needs the Compute API since 6.9.0'
    repository: hashicorp/terraform-provider-google
    body: |
      It works on 6.8.0, and fails on 6.9.0.

      ```
      Error: googleapi: Error 403: Compute Engine API has not been used in project tern before or it is disabled.
      ```
