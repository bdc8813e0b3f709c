match:
  # Apply, destroy, apply.
  - title: 'KeyRing 409 after a successful destroy'
    repository: hashicorp/terraform-provider-google
    case: ring
    certainty: certain
    says: ['projects/rook-lab/locations/global/keyRings/vault-unseal']
    body: |
      ### Terraform Version & Provider Version(s)

      Terraform v1.9.1, google v5.37.0

      ### Affected Resource(s)

      google_kms_key_ring

      ### Terraform Configuration

      ```tf
      resource "google_kms_key_ring" "vault" {
        name     = "vault-unseal"
        location = "global"
      }
      ```

      ### Debug Output

      ### Expected Behavior

      "Destroy complete! Resources: 9 destroyed." means they're gone

      ### Actual Behavior

      ```
      ╷
      │ Error: Error creating KeyRing: googleapi: Error 409: KeyRing
      │ projects/rook-lab/locations/global/keyRings/vault-unseal already exists.
      ╵
      ```

      ### Steps to reproduce

      apply, destroy, apply. I waited overnight in case it was eventual consistency.

      ### Important Factoids

      ### References

  # Key was removed from state earlier and its name stays taken.
  - title: 're-enabling CMEK fails'
    repository: hashicorp/terraform-provider-google
    case: key
    certainty: certain
    says: ['projects/dace-stg/locations/europe-west1/keyRings/data/cryptoKeys/bq']
    body: |
      We have a flag that does `count = var.cmek ? 1 : 0` on a google_kms_crypto_key. Turned it off in March, turned it back on today.

      09:41:17.208 STDERR terraform: Error: Error creating CryptoKey: googleapi: Error 409: CryptoKey projects/dace-stg/locations/europe-west1/keyRings/data/cryptoKeys/bq already exists.

      `terraform state list` doesn't have the key, so as far as terraform is concerned it doesn't exist. Who's right? Any way to get unstuck?

  # Cut off after the status.
  - title: 'Second apply fails on the key ring'
    repository: hashicorp/terraform-provider-google
    case: ring
    says: ['<the path in the error>']
    body: |
      ```
      Error: Error creating KeyRing: googleapi: Error 409: ...

        with google_kms_key_ring.state,
      ```

  # The reporter's text stays one word each in the command.
  - title: 'Key ring cannot be created'
    repository: hashicorp/terraform-provider-google
    says: ["'projects/$(id);echo${IFS}hi;/locations/us/keyRings/main'"]
    body: |
      ```
      Error: Error creating KeyRing: googleapi: Error 409: KeyRing projects/$(id);echo${IFS}hi;/locations/us/keyRings/main already exists.

        with google_kms_key_ring.main["a';echo hi;'"],
        on main.tf line 1, in resource "google_kms_key_ring" "main":
      ```

silent:
  # Knows the cause and asks for adoption.
  - title: 'Adopt existing key rings on create'
    repository: hashicorp/terraform-provider-google
    body: |
      ### Description

      Key rings outlive `terraform destroy`, as the docs explain, so each rebuild of a test env ends with

          Error creating KeyRing: googleapi: Error 409: KeyRing projects/t/locations/us/keyRings/ci already exists.

      and a manual import. A ring has no settings to conflict with, so treating the 409 as success would be safe. Service accounts have `create_ignore_already_exists`; I'd like the same here.

      ### New or Affected Resource(s)

      google_kms_key_ring

  # Two resources in one run create the same ring.
  - title: '409 on key ring in brand new project'
    repository: hashicorp/terraform-provider-google
    body: |
      First ever apply in this project, nothing was destroyed before.

      ```hcl
      resource "google_kms_key_ring" "ring" {
        for_each = toset(["gke", "sql"])
        name     = "platform"
        location = "europe-west4"
      }
      ```
      ```
      google_kms_key_ring.ring["gke"]: Creating...
      google_kms_key_ring.ring["sql"]: Creating...
      google_kms_key_ring.ring["gke"]: Creation complete after 1s [id=projects/asp-new/locations/europe-west4/keyRings/platform]

      Error: Error creating KeyRing: googleapi: Error 409: KeyRing projects/asp-new/locations/europe-west4/keyRings/platform already exists.
        with google_kms_key_ring.ring["sql"],
      ```

  # This run made the key.
  - title: 'Key is created and then refused'
    repository: hashicorp/terraform-provider-google
    body: |
      ```
      module.db.google_kms_crypto_key.disk: Creation complete after 1s [id=projects/tern/locations/europe/keyRings/app/cryptoKeys/disk]

      Error: Error creating CryptoKey: googleapi: Error 409: CryptoKey projects/tern/locations/europe/keyRings/app/cryptoKeys/disk already exists.

        with module.cache.google_kms_crypto_key.disk,
      ```

  # The reporter gives the cause.
  - title: 'Sandbox cannot be applied twice'
    repository: example/terraform-google-platform
    body: |
      Key rings can't be deleted, so the second run trips over the first one's.

      ```
      Error: Error creating KeyRing: googleapi: Error 409: KeyRing projects/tern/locations/europe/keyRings/app already exists.
      ```
