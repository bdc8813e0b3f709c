match:
  # Provider's RSA-only check on 3.x.
  - title: 'Linux VM refuses my ssh key at plan time'
    repository: hashicorp/terraform-provider-azurerm
    case: provider
    certainty: certain
    body: |
      ### Terraform Version

      1.7.5

      ### AzureRM Provider Version

      3.104.2

      ### Affected Resource(s)/Data Source(s)

      azurerm_linux_virtual_machine

      ### Terraform Configuration Files

      ```hcl
      resource "azurerm_linux_virtual_machine" "jump" {
        name = "vm-jump-01"
        size = "Standard_B2ms"
        admin_ssh_key {
          username   = "ops"
          public_key = file(var.pubkey_path)
        }
        # ...
      }
      ```

      ### Debug Output/Panic Output

      ```shell
      ╷
      │ Error: - the provided ssh-ed25519 SSH key is not supported. Only RSA SSH
      │ keys are supported by Azure
      │
      │   with azurerm_linux_virtual_machine.jump,
      ╵
      ```

      ### Expected Behaviour

      VM is created. The very same key was accepted when I clicked a VM together in the portal.

      ### Actual Behaviour

      Plan fails. I already tried regenerating the key and removing the trailing comment. Is there a workaround?

      ### Steps to Reproduce

      ### Important Factoids

      ### References

  # AKS keyData error with an ED25519 tls_private_key.
  - title: 'AKS create: keyData is invalid, link goes to naming rules??'
    repository: hashicorp/terraform-provider-azurerm
    case: aks
    certainty: likely
    body: |
      I have renamed the cluster, the pool and the admin user three times now because the error sends me to a page on naming. No change.

      ```terraform
      resource "tls_private_key" "nodes" {
        algorithm = "ED25519"
      }

      resource "azurerm_kubernetes_cluster" "main" {
        name       = "aksshop"
        dns_prefix = "aksshop"
        linux_profile {
          admin_username = "shop"
          ssh_key {
            key_data = tls_private_key.nodes.public_key_openssh
          }
        }
      }
      ```
      > Error: creating Kubernetes Cluster: performing CreateOrUpdate: unexpected status 400 (400 Bad Request) with response: {"code": "InvalidParameter", "message": "The value of parameter linuxProfile.ssh.publicKeys.keyData is invalid. Please see https://aka.ms/aks-naming-rules for more details.", "target": "linuxProfile.ssh.publicKeys.keyData"}

      azurerm 3.110

  - title: Scale set rejects the team's key
    body: |
      azurerm 3.90.0

      ```
      Error: - the provided ssh-ed25519 SSH key is not supported. Only RSA SSH keys are supported by Azure

        with azurerm_linux_virtual_machine_scale_set.agents,
      ```

  # Only the tail of the provider's message.
  - title: 'My key is refused at plan'
    repository: hashicorp/terraform-provider-azurerm
    case: provider
    certainty: likely
    body: |
      It is my usual `~/.ssh/id_ed25519.pub`.

      ```
      Only RSA SSH keys are supported by Azure
      ```

silent:
  # The node key is RSA in PEM form; Ed25519 is only for Flux.
  - title: 'linuxProfile keyData invalid on cluster with Flux'
    repository: hashicorp/terraform-provider-azurerm
    body: |
      ### Terraform Version

      1.8.2

      ### AzureRM Provider Version

      3.108.0

      ### Affected Resource(s)/Data Source(s)

      azurerm_kubernetes_cluster

      ### Terraform Configuration Files

      ```hcl
      resource "tls_private_key" "flux" {
        algorithm = "ED25519"
      }
      resource "tls_private_key" "node" {
        algorithm = "RSA"
        rsa_bits  = 4096
      }
      resource "azurerm_kubernetes_cluster" "this" {
        linux_profile {
          admin_username = "core"
          ssh_key { key_data = tls_private_key.node.public_key_pem }
        }
      }
      ```

      ### Debug Output/Panic Output

      ```shell
      Code="InvalidParameter" Message="The value of parameter linuxProfile.ssh.publicKeys.keyData is invalid. Please see https://aka.ms/aks-naming-rules for more details."
      ```

      ### Expected Behaviour

      cluster comes up and we bootstrap flux

      ### Actual Behaviour

      400

      ### Steps to Reproduce

      ### Important Factoids

      ### References

  # The newer message about sk- keys.
  - title: 'YubiKey backed ssh key not accepted'
    repository: hashicorp/terraform-provider-azurerm
    body: |
      Our security team hands out FIDO2 tokens, so my public key begins with `sk-ssh-ed25519@openssh.com`. With azurerm 4.18.0:

      ```
      ╷
      │ Error: the provided sk-ssh-ed25519@openssh.com SSH key is not supported.
      │ Only RSA and ED25519 SSH keys are supported by Azure
      │
      │   with azurerm_ssh_public_key.me,
      │   on keys.tf line 5, in resource "azurerm_ssh_public_key" "me":
      │    5:   public_key = file("~/.ssh/id_ed25519_sk.pub")
      ╵
      ```

      It *is* an ed25519 key underneath, so I expected this to pass.
