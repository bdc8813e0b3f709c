match:
  - title: Apply took the editor role from our service accounts
    case: lost
    says: '`roles/editor`'
    body: |
      ```hcl
      resource "google_project_iam_binding" "editors" {
        project = "shop"
        role    = "roles/editor"
        members = ["user:dev@example.com"]
      }
      ```
      After the apply, the other members lost their access. The plan only showed one addition.
  - title: Perpetual diff on IAM
    case: conflict
    says: undoes the other resource's grant
    body: |
      ```hcl
      resource "google_project_iam_binding" "viewers" {
        project = var.project
        role    = "roles/viewer"
        members = ["group:staff@example.com"]
      }
      resource "google_project_iam_member" "ci" {
        project = var.project
        role    = "roles/viewer"
        member  = "serviceAccount:ci@shop.iam.gserviceaccount.com"
      }
      ```
      Every plan shows a change.
  - title: Locked out of the project
    says: can lock you out
    never_says: '`removed` block'
    body: |
      Terraform v1.5.7

      ```hcl
      resource "google_project_iam_policy" "all" {
        project     = "shop"
        policy_data = data.google_iam_policy.admins.policy_data
      }
      ```
      It removed all existing roles, mine included.
  - title: IAM problem
    repository: hashicorp/terraform-provider-google
    body: |
      This took Storage Admin away from three people.

      ```hcl
      resource "google_project_iam_binding" "a" {
        project = var.project
        role    = "roles/storage.admin"
        members = [
          "serviceAccount:ci@p.iam.gserviceaccount.com",
        ]
      }
      ```
  - title: Two bindings undo each other
    repository: hashicorp/terraform-provider-google
    body: |
      ```hcl
      resource "google_project_iam_binding" "a" {
        project = var.project
        role    = "roles/viewer"
        members = [
          "user:a@example.com",
        ]
      }
      resource "google_project_iam_binding" "b" {
        project = var.project
        role    = "roles/viewer"
        members = [
          "user:b@example.com",
        ]
      }
      ```
      Apply, then plan:
      ```
        ~ resource "google_project_iam_binding" "a" {
            ~ members = [
                + "user:a@example.com",
                - "user:b@example.com",
              ]
          }
      ```
      I apply that and the opposite diff appears.
silent:
  - title: Members lose access
    body: |
      ```hcl
      resource "google_project_iam_member" "ci" {
        role   = "roles/viewer"
        member = "user:dev@example.com"
      }
      ```
      After the apply, the other members lost their access.
  - title: Another role went missing
    body: |
      ```hcl
      resource "google_project_iam_binding" "viewers" {
        role    = "roles/viewer"
        members = ["group:staff@example.com"]
      }
      ```
      After the apply, two users lost roles/owner.
  - title: Perpetual diff on two roles
    body: |
      ```hcl
      resource "google_project_iam_binding" "viewers" {
        role    = "roles/viewer"
        members = ["group:staff@example.com"]
      }
      resource "google_project_iam_binding" "editors" {
        role    = "roles/editor"
        members = ["group:devs@example.com"]
      }
      ```
      Every plan shows a change.
  - title: Binding removed our other members
    body: |
      I have since learnt that it is authoritative. A warning in the plan would have saved us.

      ```hcl
      resource "google_project_iam_binding" "viewers" {
        role    = "roles/viewer"
        members = ["group:staff@example.com"]
      }
      ```
