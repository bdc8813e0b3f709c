match:
  # No project anywhere; gcloud config is not read.
  - title: 'project: required field is not set (docs say optional)'
    repository: hashicorp/terraform-provider-google
    certainty: certain
    body: |
      ### Terraform Version

      Terraform v1.2.8
      + provider registry.terraform.io/hashicorp/google v4.34.0

      ### Affected Resource(s)

      google_storage_bucket

      ### Terraform Configuration Files

      ```tf
      provider "google" {
        region = "europe-west1"
      }
      resource "google_storage_bucket" "site" {
        name     = "anna-site-2022"
        location = "EU"
      }
      ```

      ### Actual Behavior

      │ Error: project: required field is not set
      │
      │   with google_storage_bucket.site,

      ### Important Factoids

      I did `gcloud config set project anna-site` and gsutil works.

  # Neither data source nor provider has a project.
  - title: 'data google_project errors with empty block'
    repository: hashicorp/terraform-provider-google
    certainty: certain
    body: |
      All of my resources have `project = var.project_id` and work. I only wanted the project number so I added the snippet from the docs:

          provider "google" {}

          data "google_project" "current" {}

      and now

          Error: no project value set. `project_id` must be set at the resource level, or a default `project` value must be specified on the provider

            with data.google_project.current,

      The variable project_id is definitely set in terraform.tfvars. google v5.25.0

  - title: Topic cannot be created in a new workspace
    body: |
      ```hcl
      provider "google" {
        region = "europe-west1"
      }

      resource "google_pubsub_topic" "jobs" {
        name = "jobs"
      }
      ```

      ```
      Error: Error fetching project for Topic: project: required field is not set

        with google_pubsub_topic.jobs,
      ```

  # The wording of resources built on the plugin framework.
  - title: 'Web app config cannot be read'
    repository: hashicorp/terraform-provider-google
    certainty: likely
    body: |
      ```
      Error: required field is not set

        with data.google_firebase_web_app_config.site,

      project must be set in at least one of Terraform resource configuration, Terraform provider configuration, or environment variables.
      ```

silent:
  # The command is terraform import.
  - title: 'import of SQL user fails with project not set'
    repository: hashicorp/terraform-provider-google
    body: |
      ### Terraform Version

      Terraform v0.13.4, google v3.42.0

      ### Affected Resource(s)

      google_sql_user

      ### Terraform Configuration Files

      ```tf
      resource "google_sql_user" "app" {
        name     = "app"
        instance = "main"
      }
      ```

      ### Expected Behavior

      The project is the first part of the ID.

      ### Actual Behavior

      ```
      $ terraform import google_sql_user.app moth-prod/main/app
      google_sql_user.app: Importing from ID "moth-prod/main/app"...
      Error: project: required field is not set
      ```

  # The missing field is zone.
  - title: 'required field is not set on instance group'
    repository: hashicorp/terraform-provider-google
    body: |
      ```hcl
      provider "google" {
        region = "us-west1"
      }
      resource "google_compute_instance_group" "web" {
        project   = var.project
        name      = "web"
        instances = google_compute_instance.web[*].self_link
      }
      ```
      gives `Error: zone: required field is not set`. The instances all have a zone, can't it be taken from them? The project is set. Provider 3.90.

  # The message comes from a policy tool.
  - title: 'Organization binding cannot be validated'
    repository: hashicorp/terraform-provider-google
    body: |
      ```
      Error: converting tfplan to CAI assets: converting resource google_organization_iam_member: project: required field is not set
      ```

  # The reporter says that the provider has one.
  - title: 'Project is required although it is set'
    repository: hashicorp/terraform-provider-google
    body: |
      My provider has `project = var.project`.

      ```
      Error: project: required field is not set
      ```
