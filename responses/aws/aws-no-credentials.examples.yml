match:
  - title: Plan wants an EC2 role on my laptop
    says: only the last place
    body: |
      ```
      │ Error: No valid credential sources found
      │
      │   with provider["registry.terraform.io/hashicorp/aws"],
      │   on main.tf line 1, in provider "aws":
      │
      │ Please see https://registry.terraform.io/providers/hashicorp/aws for more information about providing credentials.
      │
      │ Error: failed to refresh cached credentials, no EC2 IMDS role found, operation error ec2imds: GetMetadata, request canceled, context deadline exceeded
      ```
  - title: init fails in the container
    says: The `s3` backend found no
    body: |
      Error: error configuring S3 Backend: no valid credential sources for S3 Backend found.
  - title: S3 backend ignores my keys
    repository: hashicorp/terraform
    body: |
      ```hcl
      terraform {
        backend "s3" {
          bucket = "state"
        }
      }

      provider "aws" {
        access_key = var.key
        secret_key = var.secret
      }
      ```
      ```
      Initializing the backend...
      ╷
      │ Error: error configuring S3 Backend: no valid credential sources for S3 Backend found.
      │
      │ Error: NoCredentialProviders: no valid providers in chain. Deprecated.
      ╵
      ```
silent:
  - title: SSO profile stopped working
    body: |
      Error: No valid credential sources found

      Error: failed to refresh cached credentials, the SSO session has expired or is invalid
  - title: Runner's role is not picked up
    body: |
      The runner has an instance profile.

      Error: No valid credential sources found
  - title: Broken in 4.0.0
    body: |
      The same setup worked on aws 3.74.0.

      Error: error configuring Terraform AWS Provider: no valid credential sources for Terraform AWS Provider found.
  - title: Offline plan for pull requests
    repository: hashicorp/terraform-provider-aws
    body: |
      We want to run `terraform plan` on forks, where there are deliberately no AWS credentials. Today that stops at `Error: No valid credential sources found`. Could there be a switch to skip authentication?
