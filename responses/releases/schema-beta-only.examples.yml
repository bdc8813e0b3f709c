match:
  - title: A block that reached google later
    certainty: certain
    says: ['provider = google-beta', 1.1.0]
    body: |
      Terraform v1.9.8
      + provider registry.terraform.io/hashicorp/google v1.0.0

      ```
      Error: Unsupported block type

        on main.tf line 4, in resource "google_widget" "main":
         4:   mesh {

      Blocks of type "mesh" are not expected here.
      ```
    facts:
      releases:
        hashicorp/google:
          v1.0.0:
            website/docs/r/widget.html.markdown: |
              # google_widget
              ## Argument Reference
              * `name` - (Optional)
              * `mesh` - (Optional, [Beta](../guides/provider_versions.html.markdown))
          v1.1.0:
            website/docs/r/widget.html.markdown: |
              # google_widget
              ## Argument Reference
              * `name` - (Optional)
              * `mesh` - (Optional)
  - title: A resource under a banner
    never_says: [Or stay]
    body: |
      Terraform v1.9.8
      + provider registry.terraform.io/hashicorp/google v1.0.0

      ```
      Error: Invalid resource type

      The provider hashicorp/google does not support resource type "google_widget".
      ```
    facts:
      releases:
        hashicorp/google:
          v1.0.0:
            website/docs/r/widget.html.markdown: |
              # google_widget
              ~> **Warning:** This resource is in beta.
              ## Argument Reference
              * `name` - (Optional)
silent:
  - title: The reporter runs google-beta
    body: |
      Terraform v1.9.8
      + provider registry.terraform.io/hashicorp/google-beta v1.0.0

      ```
      Error: Unsupported block type

        on main.tf line 4, in resource "google_widget" "main":
         4:   mesh {

      Blocks of type "mesh" are not expected here.
      ```
    facts:
      releases:
        hashicorp/google:
          v1.0.0:
            website/docs/r/widget.html.markdown: |
              # google_widget
              ## Argument Reference
              * `name` - (Optional)
              * `mesh` - (Optional, [Beta](../guides/provider_versions.html.markdown))
          v1.1.0:
            website/docs/r/widget.html.markdown: |
              # google_widget
              ## Argument Reference
              * `name` - (Optional)
              * `mesh` - (Optional)
