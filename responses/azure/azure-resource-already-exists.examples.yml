match:
  # State is not kept between CI runs.
  - title: 'Pipeline works exactly once'
    repository: hashicorp/terraform-provider-azurerm
    certainty: likely
    says: ['azurerm_resource_group.main']
    body: |
      We have a DevOps pipeline on hosted agents: checkout, `terraform init`, `terraform apply -auto-approve`. First run green. Every run after that is red until I delete the resource group by hand. I thought terraform was supposed to be idempotent? I know little about how it works inside.

      ```
      2025-03-11T08:14:52.3310457Z [31m╷[0m[0m
      2025-03-11T08:14:52.3311070Z [31m│[0m [0m[1m[31mError: [0m[0m[1mA resource with the ID[0m
      2025-03-11T08:14:52.3311683Z [31m│[0m [0m"/subscriptions/7c41e0b2-0000-4000-9000-3a9d00000c17/resourceGroups/rg-intranet-dev"
      2025-03-11T08:14:52.3312296Z [31m│[0m [0malready exists - to be managed via Terraform this resource needs to be
      2025-03-11T08:14:52.3312909Z [31m│[0m [0mimported into the State. Please see the resource documentation for
      2025-03-11T08:14:52.3313522Z [31m│[0m [0m"azurerm_resource_group" for more information.
      2025-03-11T08:14:52.3314135Z [31m│[0m [0m
      2025-03-11T08:14:52.3314748Z [31m│[0m [0m  with azurerm_resource_group.main,
      2025-03-11T08:14:52.3315361Z [31m╵[0m[0m
      ```

      There's only main.tf with the provider and three resources.

  # Association made in the portal, not in state.
  - title: 'NSG association: already exists'
    repository: hashicorp/terraform-provider-azurerm
    certainty: likely
    body: |
      ### Terraform Version

      1.10.4

      ### AzureRM Provider Version

      4.16.0

      ### Affected Resource(s)/Data Source(s)

      azurerm_subnet_network_security_group_association

      ### Terraform Configuration Files

      ```hcl
      resource "azurerm_subnet_network_security_group_association" "db" {
        subnet_id                 = data.azurerm_subnet.db.id
        network_security_group_id = data.azurerm_network_security_group.db.id
      }
      ```

      ### Debug Output/Panic Output

      ```shell
      Error: a resource with the ID "/subscriptions/7c41e0b2-0000-4000-9000-3a9d00000c17/resourceGroups/core/providers/Microsoft.Network/virtualNetworks/hub/subnets/db" already exists - to be managed via Terraform this resource needs to be imported into the State. Please see the resource documentation for "azurerm_subnet_network_security_group_association" for more information.
      ```

      ### Expected Behaviour

      A colleague attached this NSG in the portal last year and I'm now writing down what we have as code. I expected a no-op.

      ### Actual Behaviour

      Error. It would be nice if the message were clearer, I am not creating a subnet.

      ### Steps to Reproduce

      ### Important Factoids

      ### References

  # Error in the title; interrupted apply.
  - title: 'a resource with the ID "/subscriptions/xxx/resourceGroups/obs/providers/Microsoft.OperationalInsights/workspaces/law-obs" already exists - to be managed via Terraform this resource needs to be imported into the State'
    repository: hashicorp/terraform-provider-azurerm
    certainty: likely
    body: |
      My laptop went to sleep halfway through an apply and I had to kill the terminal and force-unlock. Since then I get the message above on every apply. I did `terraform refresh` and deleted `.terraform`, neither helped.

      resource "azurerm_log_analytics_workspace" "obs" {
      name = "law-obs"
      resource_group_name = "obs"
      location = "eastus2"
      }

      What do I do now? Terraform 1.11.2 / azurerm 4.24

  # The ID is given whole.
  - title: 'Resource group cannot be created'
    says: ['id = "/subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/demo"']
    body: |
      ```
      │ Error: A resource with the ID "/subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/demo" already exists - to be managed via Terraform this resource needs to be imported into the State. Please see the resource documentation for "azurerm_resource_group" for more information.
      │
      │   with azurerm_resource_group.demo,
      │   on main.tf line 1, in resource "azurerm_resource_group" "demo":
      ```

  # Terraform 1.3 has no import block.
  - title: 'Network is said to exist'
    repository: hashicorp/terraform-provider-azurerm
    says: ['terraform import azurerm_virtual_network.hub /subscriptions/7c41e0b2']
    never_says: ['import {']
    body: |
      Terraform v1.3.9

      ```
      Error: A resource with the ID "/subscriptions/7c41e0b2-0000-4000-9000-3a9d00000c17/resourceGroups/hub/providers/Microsoft.Network/virtualNetworks/hub" already exists - to be managed via Terraform this resource needs to be imported into the State.

        with azurerm_virtual_network.hub,
      ```

  # Only the tail of the message.
  - title: 'Apply stops at the DNS zone'
    repository: hashicorp/terraform-provider-azurerm
    says: ['id = "<the ID in the error>"']
    body: |
      The zone was set up in the portal years ago. All I have from the pipeline is:

      ```
      to be managed via Terraform this resource needs to be imported into the State. Please see the resource documentation for "azurerm_dns_zone" for more information.
      ```

  # An elided ID is no ID.
  - title: 'Workspace is said to exist'
    repository: hashicorp/terraform-provider-azurerm
    says: ['id = "<the ID in the error>"']
    body: |
      ```
      Error: A resource with the ID "/subscriptions/.../workspaces/logs" already exists - to be managed via Terraform this resource needs to be imported into the State.

        with azurerm_log_analytics_workspace.logs,
      ```

  # Nor is one that was left out.
  - title: 'Registry is said to exist'
    repository: hashicorp/terraform-provider-azurerm
    says: ['id = "<the ID in the error>"']
    body: |
      ```
      Error: A resource with the ID "..." already exists - to be managed via Terraform this resource needs to be imported into the State.

        with azurerm_container_registry.main,
      ```

  # Nor is one that CI masked.
  - title: 'Group is said to exist in the pipeline'
    repository: hashicorp/terraform-provider-azurerm
    says: ['id = "<the ID in the error>"']
    body: |
      ```
      Error: A resource with the ID "/subscriptions/***/resourceGroups/web" already exists - to be managed via Terraform this resource needs to be imported into the State.

        with azurerm_resource_group.web,
      ```

  # A secret's ID ends in its version, which is no secret.
  - title: 'Secret is said to exist'
    repository: hashicorp/terraform-provider-azurerm
    says: ['id = "https://kv-app.vault.azure.net/secrets/smtp/4f1c9a7be2d04c6f8a35b7d90e12c4aa"']
    body: |
      ```
      Error: A resource with the ID "https://kv-app.vault.azure.net/secrets/smtp/4f1c9a7be2d04c6f8a35b7d90e12c4aa" already exists - to be managed via Terraform this resource needs to be imported into the State.

        with azurerm_key_vault_secret.smtp,
      ```

  # The message is quoted in a sentence.
  - title: 'Second stack fails on the management group'
    repository: hashicorp/terraform-provider-azurerm
    says: ['id = "/providers/Microsoft.Management/managementGroups/corp"']
    body: |
      Each stack has its own state, and the first one went in. The second one prints "A resource with the ID "/providers/Microsoft.Management/managementGroups/corp" already exists - to be managed via Terraform this resource needs to be imported into the State."

silent:
  # Knows import; Azure-made default in the same apply.
  - title: 'Defender settings collide with the object Azure creates along with the account'
    repository: hashicorp/terraform-provider-azurerm
    body: |
      ### Terraform Version

      1.9.8

      ### AzureRM Provider Version

      4.10.0

      ### Affected Resource(s)/Data Source(s)

      azurerm_security_center_storage_defender

      ### Terraform Configuration Files

      ```hcl
      resource "azurerm_storage_account" "in" { name = "stinbound${random_id.s.hex}" }
      resource "azurerm_security_center_storage_defender" "in" {
        storage_account_id = azurerm_storage_account.in.id
      }
      ```

      ### Debug Output/Panic Output

      ```shell
      Error: A resource with the ID "/subscriptions/7c41e0b2-0000-4000-9000-3a9d00000c17/resourceGroups/in/providers/Microsoft.Storage/storageAccounts/stinbound4f2a" already exists - to be managed via Terraform this resource needs to be imported into the State. Please see the resource documentation for "azurerm_security_center_storage_defender" for more information.
      ```

      ### Expected Behaviour

      One apply from an empty subscription.

      ### Actual Behaviour

      The settings object is a singleton that Azure makes together with the account, seconds earlier in this very run. Importing is not an answer for us: we stamp out 40 of these a week and the ID isn't known beforehand.

  # Import itself fails.
  - title: 'Cannot import API Management policy'
    repository: hashicorp/terraform-provider-azurerm
    body: |
      Apply told me

      > Error: A resource with the ID "/subscriptions/7c41e0b2-0000-4000-9000-3a9d00000c17/resourceGroups/apim/providers/Microsoft.ApiManagement/service/gw/apis/orders;rev=2" already exists - to be managed via Terraform this resource needs to be imported into the State. Please see the resource documentation for "azurerm_api_management_api_policy" for more information.

      Fair enough. So I fed that exact ID to terraform:

      ```
      $ terraform import azurerm_api_management_api_policy.orders '/subscriptions/.../apis/orders;rev=2'
      Error: Cannot import non-existent remote object
      ```

      It exists for create and doesn't exist for import. 4.12.0.

  # This run made the object.
  - title: 'Group is created and then refused'
    repository: hashicorp/terraform-provider-azurerm
    body: |
      ```
      azurerm_resource_group.app: Creation complete after 2s [id=/subscriptions/7c41e0b2-0000-4000-9000-3a9d00000c17/resourceGroups/shared]

      Error: A resource with the ID "/subscriptions/7c41e0b2-0000-4000-9000-3a9d00000c17/resourceGroups/shared" already exists - to be managed via Terraform this resource needs to be imported into the State.

        with module.logs.azurerm_resource_group.this,
      ```

  # Two blocks make the same object.
  - title: 'Second group fails'
    repository: hashicorp/terraform-provider-azurerm
    body: |
      ```hcl
      resource "azurerm_resource_group" "web" {
        name = "shared"
      }
      resource "azurerm_resource_group" "jobs" {
        name = "shared"
      }
      ```
      ```
      Error: A resource with the ID "/subscriptions/7c41e0b2-0000-4000-9000-3a9d00000c17/resourceGroups/shared" already exists - to be managed via Terraform this resource needs to be imported into the State.

        with azurerm_resource_group.jobs,
      ```

  # The module makes the group that it is given.
  - title: 'Cannot apply the hub'
    repository: hashicorp/terraform-provider-azurerm
    body: |
      ```hcl
      module "flow_logs" {
        source              = "./modules/account"
        resource_group_name = azurerm_resource_group.hub.name
      }
      ```
      ```
      Error: A resource with the ID "/subscriptions/7c41e0b2-0000-4000-9000-3a9d00000c17/resourceGroups/shared" already exists - to be managed via Terraform this resource needs to be imported into the State.

        with module.flow_logs.azurerm_resource_group.this,
      ```

  # Nothing was there before the run.
  - title: 'Backup policy is said to exist'
    repository: hashicorp/terraform-provider-azurerm
    body: |
      We deploy into a brand-new subscription, so nobody else can have made it.

      ```
      Error: A resource with the ID "/subscriptions/7c41e0b2-0000-4000-9000-3a9d00000c17/resourceGroups/shared/providers/Microsoft.RecoveryServices/vaults/v/backupPolicies/DefaultPolicy" already exists - to be managed via Terraform this resource needs to be imported into the State.

        with azurerm_backup_policy_vm.daily,
      ```

  # A policy makes such an extension along with the VM.
  - title: 'Monitoring agent fails'
    repository: hashicorp/terraform-provider-azurerm
    body: |
      ```
      Error: A resource with the ID "/subscriptions/0/resourceGroups/a/providers/Microsoft.Compute/virtualMachines/vm/extensions/ama" already exists - to be managed via Terraform this resource needs to be imported into the State.

        with azurerm_virtual_machine_extension.ama,
      ```

  # The reporter saw this run make it.
  - title: 'Backup policy errors'
    repository: hashicorp/terraform-provider-azurerm
    body: |
      Terraform creates the policy but reports that it exists.

      ```
      Error: A resource with the ID "/subscriptions/0/resourceGroups/a/providers/Microsoft.RecoveryServices/vaults/v/backupPolicies/daily" already exists - to be managed via Terraform this resource needs to be imported into the State.
      ```
