match:
  # The template has no lifecycle setting.
  - title: 'Can''t change machine type on an instance template'
    repository: hashicorp/terraform-provider-google
    case: template
    certainty: certain
    body: |
      ### Terraform Version & Provider Version(s)

      Terraform v1.7.5, google v5.22.0

      ### Affected Resource(s)

      google_compute_instance_template

      ### Terraform Configuration

      ```tf
      resource "google_compute_instance_template" "api" {
        name         = "api"
        machine_type = "e2-standard-4" # was e2-medium
      }
      resource "google_compute_region_instance_group_manager" "api" {
        name = "api"
        version {
          instance_template = google_compute_instance_template.api.id
        }
        lifecycle {
          create_before_destroy = false
        }
      }
      ```

      ### Actual Behavior

      Error: Error deleting instance template: googleapi: Error 400: The instance_template resource 'projects/vole/global/instanceTemplates/api' is already being used by 'projects/vole/regions/us-east1/instanceGroupManagers/api', resourceInUseByAnotherResource

      ### Steps to reproduce

      Edit machine_type, `terraform apply`. I don't want to destroy the group each time.

  # Managed certificate replaced without lifecycle.
  - title: 'adding a domain to managed cert fails'
    repository: hashicorp/terraform-provider-google
    case: certificate
    certainty: certain
    body: |
      I added www to the list and applied.

      ```
      resource "google_compute_managed_ssl_certificate" "lb" {
        name = "lb-cert"
        managed {
          domains = ["example.org", "www.example.org"]
        }
      }
      resource "google_compute_target_https_proxy" "lb" {
        name             = "lb"
        url_map          = google_compute_url_map.lb.id
        ssl_certificates = [google_compute_managed_ssl_certificate.lb.id]
      }
      ```
      ```
      ╷
      │ Error: Error when reading or editing ManagedSslCertificate: googleapi: Error
      │ 400: The ssl_certificate resource
      │ 'projects/tern/global/sslCertificates/lb-cert' is already being used by
      │ 'projects/tern/global/targetHttpsProxies/lb', resourceInUseByAnotherResource
      ╵
      ```
      Why is it destroying anything?

  # A certificate of your own, and only the tail of the error.
  - title: 'Renewed certificate cannot be applied'
    repository: hashicorp/terraform-provider-google
    case: certificate
    says: ['name_prefix']
    never_says: ['random_id']
    body: |
      ```
      Error: [...] 'projects/tern/global/sslCertificates/www' is already being used by 'projects/tern/global/targetHttpsProxies/www'

        with google_compute_ssl_certificate.www,
      ```

silent:
  # create_before_destroy is already on.
  - title: 'Old template deleted before the MIG lets go of it'
    repository: hashicorp/terraform-provider-google
    body: |
      ### Terraform Version

      Terraform v0.12.26, google v3.25.0

      ### Affected Resource(s)

      google_compute_instance_template

      ### Terraform Configuration Files

      ```tf
      resource "google_compute_instance_template" "w" {
        name_prefix  = "w-"
        machine_type = var.type
        lifecycle { create_before_destroy = true }
      }
      ```

      ### Actual Behavior

      Error: Error deleting instance template: googleapi: Error 400: The instance_template resource 'projects/p/global/instanceTemplates/w-2020061' is already being used by 'projects/p/zones/us-east1-b/instanceGroupManagers/w', resourceInUseByAnotherResource

      ### Important Factoids

      Second apply cleans up the deposed object.

  # A health check, not a template or certificate.
  - title: 'Health check rename fails'
    repository: hashicorp/terraform-provider-google
    body: |
      Renamed a health check that my MIG's backend service uses. The instance template is unchanged.

      ```hcl
      resource "google_compute_health_check" "http" {
        name = "web-hc-v2"
        http_health_check { port = 8080 }
      }
      resource "google_compute_instance_template" "web" {
        name = "web"
      }
      ```
      Error: Error when reading or editing HealthCheck: googleapi: Error 400: The health_check resource 'projects/auk/global/healthChecks/web-hc' is already being used by 'projects/auk/global/backendServices/web', resourceInUseByAnotherResource
