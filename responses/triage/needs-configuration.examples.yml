match:
  - title: Server cannot be created
    repository: acme/terraform-provider-acme
    body: |
      On acme 2.4.1:

      Error: no such zone

        with acme_server.web,
        on main.tf line 4, in resource "acme_server" "web":
         4: resource "acme_server" "web" {
    says: smallest configuration
  - title: Tags are reordered on every plan
    repository: acme/terraform-provider-acme
    body: |
      ### Terraform Configuration Files

      ```hcl
      # Your configuration goes here
      ```
silent:
  - title: Server cannot be created
    repository: acme/terraform-provider-acme
    body: |
      resource "acme_server" "web" {
        zone = "a"
      }
  - title: Server cannot be created
    repository: acme/terraform-provider-acme
    body: |
      [main.tf.zip](https://github.com/user-attachments/files/1701/main.tf.zip)
  - title: Init fails
    repository: acme/terraform-provider-acme
    body: |
      Error: Failed to install provider
  - title: Plan fails
    repository: acme/terraform-provider-acme
    body: |
      It happens with an empty configuration too.
  - title: Plan fails
    repository: acme/terraform-provider-acme
    body: |
      Error: Unsupported argument

        on main.tf line 5, in resource "acme_server" "web":
         5:   disk_gb = 8
