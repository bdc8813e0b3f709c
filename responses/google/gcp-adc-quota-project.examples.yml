match:
  # gcloud's quota project is not picked up; provider has neither argument.
  - title: 'Budget creation ignores my quota project'
    repository: hashicorp/terraform-provider-google
    certainty: certain
    body: |
      ### Terraform Version & Provider Version(s)

      Terraform v1.8.5
      + provider registry.terraform.io/hashicorp/google v5.36.0

      ### Affected Resource(s)

      google_billing_budget

      ### Terraform Configuration

      ```tf
      provider "google" {
        project = "lynx-admin"
      }
      ```

      ### Debug Output

      ```shell
      Error: Error creating Budget: googleapi: Error 403: Your application is authenticating by using local Application Default Credentials. The billingbudgets.googleapis.com API requires a quota project, which is not set by default. To learn how to set your quota project, see https://cloud.google.com/docs/authentication/adc-troubleshooting/user-creds .
      Details: [{"@type": "type.googleapis.com/google.rpc.ErrorInfo", "metadata": {"consumer": "projects/764086051850"}, "reason": "SERVICE_DISABLED"}]
      ```

      ### Actual Behavior

      I already ran `gcloud auth application-default set-quota-project lynx-admin` like the link says, and it's in the JSON file. Same error.

  # billing_project alone is ignored.
  - title: 'org policy 403 with billing_project set'
    repository: hashicorp/terraform-provider-google
    certainty: certain
    body: |
      ```hcl
      provider "google" {
        project         = var.admin_project
        billing_project = var.admin_project
      }

      resource "google_org_policy_policy" "no_keys" {
        name   = "organizations/${var.org}/policies/iam.disableServiceAccountKeyCreation"
        parent = "organizations/${var.org}"
      }
      ```
      ```
      ╷
      │ Error: Error creating Policy: googleapi: Error 403: Your
      │ application is authenticating by using local Application
      │ Default Credentials. The orgpolicy.googleapis.com API
      │ requires a quota project, which is not set by default.
      │ To learn how to set your quota project, see
      │ https://cloud.google.com/docs/authentication/adc-troubleshooting/user-creds
      │ .
      ╵
      ```
      It says not set, but I did set it?! v6.3.0, running from my laptop.

  # This provider has no billing_project.
  - title: 'Budget cannot be created with my own login'
    repository: hashicorp/terraform-provider-google
    says: ['Upgrade the provider to 3.81.0']
    body: |
      provider.google v3.20.0

      ```
      Error: Error creating Budget: googleapi: Error 403: Your application has authenticated using end user credentials from the Google Cloud SDK or Google Cloud Shell which are not supported by the billingbudgets.googleapis.com.
      ```

  # Only the details of the error.
  - title: 'Org policy says the service is disabled'
    repository: hashicorp/terraform-provider-google
    body: |
      It fails in terraform apply, on `google_org_policy_policy`:

      ```
      Error: Error creating Policy: googleapi: Error 403: [...]
      "metadata": {
        "consumer": "projects/764086051850",
        "service": "orgpolicy.googleapis.com"
      },
      "reason": "SERVICE_DISABLED"
      ```

silent:
  # Both arguments are set on the provider in use.
  - title: 'user_project_override not applied to Identity Platform config'
    repository: hashicorp/terraform-provider-google
    body: |
      ### Terraform Version & Provider Version(s)

      Terraform v1.7.2, google v5.15.0

      ### Affected Resource(s)

      google_identity_platform_config

      ### Terraform Configuration

      ```tf
      provider "google" {
        project               = "newt-auth"
        billing_project       = "newt-auth"
        user_project_override = true
      }
      resource "google_identity_platform_config" "this" {
        autodelete_anonymous_users = true
      }
      ```

      ### Debug Output

      ```shell
      Error: Error creating Config: googleapi: Error 403: Your application is authenticating by using local Application Default Credentials. The identitytoolkit.googleapis.com API requires a quota project, which is not set by default. To learn how to set your quota project, see https://cloud.google.com/docs/authentication/adc-troubleshooting/user-creds .
      ```

      ### Actual Behavior

      The debug log has no X-Goog-User-Project header on the initializeAuth call. Other resources send it.

  # USER_PROJECT_DENIED.
  - title: '403 about quota project permission'
    repository: hashicorp/terraform-provider-google
    body: |
      Logged in with application default credentials, `USER_PROJECT_OVERRIDE=true` in my shell.

      ```
      ╷
      │ Error: Error when reading or editing Network "main": googleapi: Error 403:
      │ Caller does not have required permission to use project corp-quota. Grant
      │ the caller the roles/serviceusage.serviceUsageConsumer role, or a custom
      │ role with the serviceusage.services.use permission, and then retry.
      │ "reason": "USER_PROJECT_DENIED"
      ╵
      ```

      My teammates don't get this. google 6.12.
  - title: The seeding step fails during apply
    body: |
      Error: local-exec provisioner error

        with null_resource.seed,

      Error running command 'python seed.py': exit status 1. Output: google.api_core.exceptions.PermissionDenied: 403
      The identitytoolkit.googleapis.com API requires a quota project, which is not set by default.
