match:
  # Provider check on 5.x; range absent.
  - title: 'Private cluster fails at apply although the field is documented as optional'
    repository: hashicorp/terraform-provider-google
    certainty: certain
    body: |
      ### Terraform Version & Provider Version(s)

      Terraform v1.8.3
      + provider registry.terraform.io/hashicorp/google v5.31.1

      ### Affected Resource(s)

      google_container_cluster

      ### Terraform Configuration

      ```tf
      resource "google_container_cluster" "apps" {
        name               = "apps"
        location           = "europe-west3"
        initial_node_count = 1
        private_cluster_config {
          enable_private_nodes    = true
          enable_private_endpoint = false
        }
      }
      ```

      ### Expected Behavior

      Nodes without public IPs. In the console I just tick a box.

      ### Actual Behavior

      ```
      ╷
      │ Error: master_ipv4_cidr_block must be set if enable_private_nodes is true
      ╵
      ```
      I have no idea what value to pick.

  # Old API error with an empty value.
  - title: 'Unable to parse cluster.master_ipv4_cidr'
    repository: hashicorp/terraform-provider-google
    certainty: certain
    body: |
      ### Terraform Version

      Terraform v0.11.13
      + provider.google v2.5.1

      ### Terraform Configuration Files

      ```hcl
      resource "google_container_cluster" "ci" {
        name = "ci"
        zone = "us-west1-a"
        private_cluster_config {
          enable_private_nodes = true
          # master_ipv4_cidr_block = "10.9.0.0/28"
        }
        ip_allocation_policy {
          cluster_ipv4_cidr_block = "10.60.0.0/16"
        }
      }
      ```

      ### Actual Behavior

      * google_container_cluster.ci: googleapi: Error 400: Unable to parse cluster.master_ipv4_cidr "" into a valid IP address and mask., badRequest

      ### Important Factoids

      I already tried different masks for the pod range.

  # Config alone, provider older than 6.11, no other error named.
  - title: 'Cluster creation fails with private nodes'
    repository: hashicorp/terraform-provider-google
    case: config
    certainty: likely
    body: |
      ### Terraform Version

      Terraform v1.3.6
      + provider registry.terraform.io/hashicorp/google v4.47.0

      ### Affected Resource(s)

      google_container_cluster

      ### Terraform Configuration Files

      ```tf
      resource "google_container_cluster" "secure" {
        name               = "secure"
        location           = "us-west2-a"
        initial_node_count = 2
        ip_allocation_policy {}
        private_cluster_config {
          enable_private_nodes    = true
          enable_private_endpoint = false
        }
      }
      ```

      ### Expected Behavior

      The cluster is created.

      ### Actual Behavior

      Apply fails right away when creating the cluster. Sorry, I closed the terminal and don't have the output. If I take out private_cluster_config it works.

  - title: Plan stops after turning on private nodes
    body: |
      Provider: google 4.80.0

      ```
      Error: 1 error occurred:
      	* master_ipv4_cidr_block must be set if enable_private_nodes is true

        with google_container_cluster.batch,
      ```

  # The provider is already past the release that dropped its check.
  - title: 'Private cluster fails'
    says: ['master_ipv4_cidr_block =']
    never_says: ['6.11.0', 'Upgrade the provider']
    body: |
      Terraform v1.13.0, provider registry.terraform.io/hashicorp/google v7.40.0

      ```
      Error: googleapi: Error 400: Unable to parse cluster.master_ipv4_cidr "" into a valid IP address and mask., badRequest

        with google_container_cluster.main,
        on main.tf line 5, in resource "google_container_cluster" "main":
      ```

silent:
  # A computed reference is given: the 2.12-2.16 bug.
  - title: '2.14 says master_ipv4_cidr_block must be set, but it is'
    repository: hashicorp/terraform-provider-google
    body: |
      Worked on 2.11.0.

      ```tf
      resource "google_container_cluster" "main" {
        name = "main"
        private_cluster_config {
          enable_private_nodes   = true
          master_ipv4_cidr_block = module.ipam.master_range
        }
      }
      ```

      ```
      Error: master_ipv4_cidr_block must be set if enable_private_nodes == true
      ```

      Terraform v0.12.7, provider.google v2.14.0. The ipam module allocates the range in the same run.

  # Provider 6.11+; omitting the range is legal and the failure is another.
  - title: 'Private cluster creation hangs on health checks'
    repository: hashicorp/terraform-provider-google
    body: |
      ### Terraform Version & Provider Version(s)

      Terraform v1.10.5
      + provider registry.terraform.io/hashicorp/google v6.20.0

      ### Affected Resource(s)

      google_container_cluster

      ### Terraform Configuration

      ```tf
      resource "google_container_cluster" "p" {
        name               = "p"
        location           = "us-east4"
        initial_node_count = 1
        private_cluster_config {
          enable_private_nodes = true
        }
      }
      ```

      ### Expected Behavior

      Cluster is created.

      ### Actual Behavior

      Creation fails after 35 minutes. The console shows the cluster with a red icon and no nodes. Our VPC has a deny-all egress rule if that matters.
