match:
  - title: Plan fails with a 403
    never_says: opt-in
    body: |
      ```
      │ Error: configuring Terraform AWS Provider: validating provider credentials: retrieving caller identity from STS: operation error STS: GetCallerIdentity, https response error StatusCode: 403, RequestID: 0000, api error InvalidClientTokenId: The security token included in the request is invalid.
      │
      │   with provider["registry.terraform.io/hashicorp/aws"],
      │   on main.tf line 1, in provider "aws":
      ```
      The AWS CLI lists my buckets.
  - title: Only Bahrain fails
    case: opt-in
    says: ['`me-south-1` is opt-in', --region me-south-1]
    body: |
      ```hcl
      provider "aws" {
        region = "me-south-1"
      }
      ```
      Error: error using credentials to get account ID: error calling sts:GetCallerIdentity: InvalidClientTokenId: The security token included in the request is invalid
silent:
  - title: Role cannot be created
    body: |
      Error: creating IAM Role (web): operation error IAM: CreateRole, https response error StatusCode: 403, api error InvalidClientTokenId: The security token included in the request is invalid

        with aws_iam_role.web,
  - title: Emulator is not used
    body: |
      We run against LocalStack.

      Error: error validating provider credentials: error calling sts:GetCallerIdentity: InvalidClientTokenId: The security token included in the request is invalid.
  - title: Keys from Vault fail at first
    body: |
      ```hcl
      provider "aws" {
        access_key = data.vault_aws_access_credentials.ci.access_key
      }
      ```
      Error: error validating provider credentials: error calling sts:GetCallerIdentity: InvalidClientTokenId: The security token included in the request is invalid.
  - title: Session has ended
    body: |
      Error: validating provider credentials: retrieving caller identity from STS: api error ExpiredToken: The security token included in the request is expired
  - title: Profile no longer honoured
    repository: hashicorp/terraform-provider-aws
    body: |
      With provider 3.74.1 this plans fine, with 4.0.0 and nothing else changed:

      ```
      ╷
      │ Error: error configuring Terraform AWS Provider: error validating provider credentials: error calling sts:GetCallerIdentity: operation error STS: GetCallerIdentity, https response error StatusCode: 403, RequestID: 3f0c9d1e-0000-4000-8000-7a6b5c4d3e2f, api error InvalidClientTokenId: The security token included in the request is invalid.
      ╵
      ```
