match:
  # IPv6 dial failure to a Google API.
  - title: 'Random network errors in Cloud Shell'
    repository: hashicorp/terraform-provider-google
    certainty: likely
    body: |
      Doing a Qwiklab. Every apply fails on some different resource, e.g.

      ```
      ╷
      │ Error: Error when reading or editing ComputeFirewall "allow-ssh": Get
      │ "https://compute.googleapis.com/compute/v1/projects/qwiklabs-gcp-02/global/firewalls/allow-ssh?alt=json":
      │ dial tcp [2607:f8b0:400c:c05::5f]:443: connect: cannot assign requested
      │ address
      ╵
      ```

      I'm not assigning any address in my config, it's just a firewall rule and a VM with an ephemeral IP. Is my subnet too small?

  # Same cause, JSON-escaped.
  - title: 'flaky: cannot assign requested address'
    repository: hashicorp/terraform-provider-google
    certainty: likely
    body: |
      ### Terraform Version

      Terraform v1.0.11, google 3.90.0

      ### Affected Resource(s)

      google_project_iam_member

      ### Debug Output

      ```
      {"level": "error", "msg": "terraform failed", "stderr": "Error: Error retrieving IAM policy for project \"crane-ops\": Post \"https://cloudresourcemanager.googleapis.com/v1/projects/crane-ops:getIamPolicy?alt=json\": dial tcp [2a00:1450:400c:c0a::5f]:443: connect: cannot assign requested address"}
      ```

      ### Expected Behavior

      setup script finishes

      ### Actual Behavior

      About half the runs die like this. Lowering -parallelism made no difference. I run it from the terminal in the cloud console.

  # Only the tail, with an address of Google's.
  - title: 'Setup script dies at random'
    repository: example/landing-zone
    body: |
      About one terraform apply in three ends with

      ```
      dial tcp [2607:f8b0:400e:c00::5f]:443: connect: cannot assign requested address
      ```

  # The same fault as a home network reports it.
  - title: 'Refresh fails at home only'
    repository: hashicorp/terraform-provider-google
    says: ['199.36.153.8 container.googleapis.com']
    body: |
      ```
      Error: Get "https://container.googleapis.com/v1/projects/tern/locations/europe-west1/clusters/main?alt=json": dial tcp [2a00:1450:4009:81f::200a]:443: connect: network is unreachable
      ```

silent:
  # IPv4 address: port exhaustion.
  - title: 'cannot assign requested address with -parallelism=200'
    repository: hashicorp/terraform-provider-google
    body: |
      Large state (9k resources) on a small runner.

      ```
      Error: Error when reading or editing BigQueryTable: Get "https://bigquery.googleapis.com/bigquery/v2/projects/dw/datasets/raw/tables/t812?alt=json": dial tcp 142.250.74.42:443: connect: cannot assign requested address
      ```

      `ss -s` shows 28k sockets in TIME_WAIT. Are connections being reused at all? IPv6 is disabled on this host. v5.44.

  # IPv6, but the failure is a timeout.
  - title: 'dial tcp errors from the office network'
    repository: hashicorp/terraform-provider-google
    body: |
      ### Terraform Version & Provider Version(s)

      Terraform v1.9.2, google v5.39.0

      ### Affected Resource(s)

      google_*

      ### Debug Output

      ```shell
      Error: Get "https://storage.googleapis.com/storage/v1/b/assets?alt=json": dial tcp [2404:6800:4004:81f::201b]:443: i/o timeout
      ```

      ### Expected Behavior

      plan completes

      ### Actual Behavior

      Hangs for a few minutes and then this. From home it's fine. We have a corporate proxy, HTTPS_PROXY is exported.
