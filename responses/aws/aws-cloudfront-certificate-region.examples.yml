match:
  # Certificate ARN in eu-central-1.
  - title: '[Bug]: CloudFront says my certificate doesn''t exist'
    repository: hashicorp/terraform-provider-aws
    certainty: certain
    says: ['eu-central-1']
    body: |
      ### Terraform Core Version

      1.8.4

      ### AWS Provider Version

      5.52.0

      ### Affected Resource(s)

      aws_cloudfront_distribution

      ### Expected Behavior

      Distribution uses the wildcard cert, status Issued.

      ### Relevant Error/Panic Output Snippet

      ```shell
      Error: creating CloudFront Distribution: operation error CloudFront: CreateDistributionWithTags, https response error StatusCode: 400, InvalidViewerCertificate: The specified SSL certificate doesn't exist, isn't in us-east-1 region, isn't valid, or doesn't include a valid certificate chain.
      ```

      ### Terraform Configuration Files

      ```hcl
      locals {
        cert = "arn:aws:acm:eu-central-1:111122223333:certificate/5e0f6c1a-0000-4000-8000-1c2d3e4f5a6b"
      }
      resource "aws_cloudfront_distribution" "app" {
        aliases = ["app.example.de"]
        viewer_certificate {
          acm_certificate_arn = local.cert
          ssl_support_method  = "sni-only"
        }
      }
      ```

      ### Would you like to implement a fix?

      No

  # The alias is on the distribution, not the certificate.
  - title: 'InvalidViewerCertificate even with a us-east-1 provider'
    repository: hashicorp/terraform-provider-aws
    certainty: certain
    says: ['ap-southeast-2']
    body: |
      I added a Virginia provider as suggested somewhere, still no luck.

      ```hcl
      provider "aws" {
        region = "ap-southeast-2"
      }
      provider "aws" {
        alias  = "virginia"
        region = "us-east-1"
      }
      resource "aws_acm_certificate" "site" {
        domain_name       = "example.com.au"
        validation_method = "DNS"
      }
      resource "aws_cloudfront_distribution" "site" {
        provider = aws.virginia
        viewer_certificate {
          acm_certificate_arn = aws_acm_certificate.site.arn
        }
      }
      ```
      ```
      ╷
      │ Error: error creating CloudFront Distribution: InvalidViewerCertificate: The
      │ specified SSL certificate doesn't exist, isn't in us-east-1 region, isn't
      │ valid, or doesn't include a valid certificate chain.
      ╵
      ```

  # The certificate is looked up, in the default provider's region.
  - title: 'Existing certificate is refused'
    repository: hashicorp/terraform-provider-aws
    says: ['data "aws_acm_certificate"', 'eu-west-2']
    body: |
      ```hcl
      provider "aws" {
        region = "eu-west-2"
      }
      data "aws_acm_certificate" "site" {
        domain = "www.example.org"
      }
      resource "aws_cloudfront_distribution" "site" {
        viewer_certificate {
          acm_certificate_arn = data.aws_acm_certificate.site.arn
        }
      }
      ```
      ```
      Error: creating CloudFront Distribution: InvalidViewerCertificate: The specified SSL certificate doesn't exist, isn't in us-east-1 region, isn't valid, or doesn't include a valid certificate chain.
      ```

  # The region is given in words.
  - title: 'Valid certificate is called invalid'
    repository: hashicorp/terraform-provider-aws
    certainty: likely
    says: ['eu-north-1']
    body: |
      The certificate was issued in eu-north-1 last week, and the console shows it as valid.

      ```
      Error: creating CloudFront Distribution: InvalidViewerCertificate: The specified SSL certificate doesn't exist, isn't in us-east-1 region, isn't valid, or doesn't include a valid certificate chain.
      ```

silent:
  # The certificate is in us-east-1.
  - title: 'Distribution created before the cert is issued?'
    repository: hashicorp/terraform-provider-aws
    body: |
      ```hcl
      provider "aws" { region = "eu-west-1" }
      provider "aws" {
        alias  = "global"
        region = "us-east-1"
      }
      resource "aws_acm_certificate" "cdn" {
        provider    = aws.global
        domain_name = "cdn.example.ie"
      }
      resource "aws_cloudfront_distribution" "cdn" {
        viewer_certificate {
          acm_certificate_arn = aws_acm_certificate.cdn.arn
        }
      }
      ```
      First apply: `InvalidViewerCertificate: The specified SSL certificate doesn't exist, isn't in us-east-1 region, isn't valid, or doesn't include a valid certificate chain.`

  # The certificate's region is not shown.
  - title: '[Bug]: InvalidViewerCertificate'
    repository: hashicorp/terraform-provider-aws
    body: |
      ### Terraform Core Version

      1.5.0

      ### AWS Provider Version

      5.4.0

      ### Affected Resource(s)

      aws_cloudfront_distribution

      ### Actual Behavior

      Started after the security team rotated the cert and sent us a new ARN.

      ### Relevant Error/Panic Output Snippet

      ```shell
      Error: updating CloudFront Distribution (E2QW): InvalidViewerCertificate: The specified SSL certificate doesn't exist, isn't in us-east-1 region, isn't valid, or doesn't include a valid certificate chain.
      ```

      ### Terraform Configuration Files

      ```hcl
      provider "aws" {
        region = "us-west-2"
      }
      resource "aws_cloudfront_distribution" "d" {
        viewer_certificate {
          acm_certificate_arn = var.certificate_arn
        }
      }
      ```

      ### Would you like to implement a fix?

      No
