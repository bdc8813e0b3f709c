match:
  # ACL with no ownership controls.
  - title: '[Bug]: private ACL fails in new account only'
    repository: hashicorp/terraform-provider-aws
    certainty: certain
    body: |
      ### Terraform Core Version

      1.4.6

      ### AWS Provider Version

      4.64.0

      ### Affected Resource(s)

      aws_s3_bucket_acl

      ### Expected Behavior

      Same result as in our other five accounts.

      ### Actual Behavior

      Fails in the account we opened this week. I already checked SCPs and the role has s3:*.

      ### Relevant Error/Panic Output Snippet

      ```shell
      ╷
      │ Error: error creating S3 bucket ACL for acme-artifacts-sbx:
      │ AccessControlListNotSupported: The bucket does not allow ACLs
      │ 	status code: 400, request id: 8ZK1Q0
      ╵
      ```

      ### Terraform Configuration Files

      ```hcl
      resource "aws_s3_bucket" "artifacts" {
        bucket = "acme-artifacts-${var.env}"
      }
      resource "aws_s3_bucket_acl" "artifacts" {
        bucket = aws_s3_bucket.artifacts.id
        acl    = "private"
      }
      ```

      ### Steps to Reproduce

      ### Debug Output

      ### Important Factoids

      ### Would you like to implement a fix?

      No

  # Controls present but nothing orders the ACL after them.
  - title: 'ACL error on first apply, fine on second'
    repository: hashicorp/terraform-provider-aws
    certainty: certain
    body: |
      ```terraform
      resource "aws_s3_bucket_ownership_controls" "logs" {
        bucket = aws_s3_bucket.logs.id
        rule {
          object_ownership = "BucketOwnerPreferred"
        }
      }

      resource "aws_s3_bucket_acl" "logs" {
        bucket     = aws_s3_bucket.logs.id
        acl        = "log-delivery-write"
        depends_on = [aws_s3_bucket.logs]
      }
      ```
      Error: creating S3 Bucket (cdn-logs-71) ACL: operation error S3: PutBucketAcl, https response error StatusCode: 400, RequestID: 3M, HostID: aGk=, api error AccessControlListNotSupported: The bucket does not allow ACLs

      Running it again fixes it, but our CI only gets one shot. aws 5.46.

  # An object's ACL is refused in the same way.
  - title: 'Cannot upload the index page'
    repository: hashicorp/terraform-provider-aws
    says: ['# On the object:', 'Block Public Access']
    body: |
      ```hcl
      resource "aws_s3_object" "index" {
        bucket = aws_s3_bucket.site.id
        acl    = "public-read"
      }
      ```
      ```
      Error: uploading S3 Object (index.html) to Bucket (site): AccessControlListNotSupported: The bucket does not allow ACLs

        with aws_s3_object.index,
      ```

silent:
  # Controls and ordering are both there.
  - title: '[Bug]: bucket ACL flakes despite ownership controls'
    repository: hashicorp/terraform-provider-aws
    body: |
      ### Terraform and AWS Provider Version

      Terraform v1.11.3, aws v5.94.1

      ### Affected Resource(s) or Data Source(s)

      aws_s3_bucket_acl

      ### Actual Behavior

      2 of 50 runs fail.

      ### Relevant Error/Panic Output

      ```shell
      api error AccessControlListNotSupported: The bucket does not allow ACLs
      ```

      ### Sample Terraform Configuration

      <details open>
      <summary>Click to expand configuration</summary>

      ```hcl
      resource "aws_s3_bucket_ownership_controls" "b" {
        bucket = aws_s3_bucket.b.id
        rule { object_ownership = "ObjectWriter" }
      }
      resource "aws_s3_bucket_acl" "b" {
        bucket = aws_s3_bucket_ownership_controls.b.bucket
        acl    = "log-delivery-write"
      }
      ```
      </details>

      ### Would you like to implement a fix?

      No

  # The code is AccessDenied.
  - title: 'public-read ACL is denied'
    repository: hashicorp/terraform-provider-aws
    body: |
      Static site bucket, provider 5.8.

      ```hcl
      resource "aws_s3_bucket_acl" "www" {
        bucket = aws_s3_bucket.www.id
        acl    = "public-read"
      }
      ```
      ```
      Error: creating S3 bucket ACL for www.example.net: AccessDenied: Access Denied
      	status code: 403, request id: QX71
      ```
      I'm using the root user so how can access be denied? Does the bucket not allow ACLs?
