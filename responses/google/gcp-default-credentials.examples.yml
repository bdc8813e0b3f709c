match:
  - title: No credentials, although gcloud is signed in
    case: missing
    certainty: certain
    body: |
      I ran `gcloud auth login` and gcloud lists my projects.

      ```
      │ Error: Attempted to load application default credentials since neither `credentials` nor `access_token` was set in the provider block.  No credentials loaded. To use your gcloud credentials, run 'gcloud auth application-default login'.  Original error: google: could not find default credentials.
      │
      │   with provider["registry.terraform.io/hashicorp/google"],
      ```
  - title: init ignores my key file
    case: missing
    says: the `gcs` backend uses
    body: |
      ```hcl
      provider "google" {
        credentials = file("key.json")
      }
      ```
      Error: storage.NewClient() failed: dialing: google: could not find default credentials.
  - title: Plan worked yesterday
    case: expired
    certainty: certain
    body: |
      ```
      Error: Error when reading or editing Project "shop": Get "https://cloudresourcemanager.googleapis.com/v1/projects/shop": oauth2: cannot fetch token: 400 Bad Request
      Response: {
        "error": "invalid_grant",
        "error_description": "reauth related error (invalid_rapt)"
      }

        with google_project.shop,
      ```
  - title: invalid_grant on every resource
    case: expired
    certainty: likely
    body: |
      Error: Get "https://storage.googleapis.com/storage/v1/b/logs": oauth2: "invalid_grant" "Token has been expired or revoked."

        with google_storage_bucket.logs,
  - title: Cannot plan
    repository: hashicorp/terraform-provider-google
    body: |
      I ran gcloud auth application-default login on my laptop, but the run is on Terraform Cloud.

      ```
      ╷
      │ Error: Attempted to load application default credentials since neither `credentials` nor `access_token` was set in the provider block.  No credentials loaded. To use your gcloud credentials, run 'gcloud auth application-default login'.  Original error: google: could not find default credentials. See https://developers.google.com/accounts/docs/application-default-credentials for more information.
      │
      │   with provider["registry.terraform.io/hashicorp/google"],
      │   on providers.tf line 9, in provider "google":
      │    9: provider "google" {
      │
      ╵
      ```
silent:
  - title: Key file is ignored
    body: |
      ```hcl
      provider "google" {
        credentials = file("key.json")
      }
      ```
      Error: google: could not find default credentials.

        with provider["registry.terraform.io/hashicorp/google"],
  - title: Key is refused
    body: |
      Error: oauth2: "invalid_grant" "Invalid JWT Signature."

        with google_storage_bucket.logs,
  - title: Not found on the build VM
    body: |
      Terraform runs on a GCE VM with a service account attached.

      Error: google: could not find default credentials.
