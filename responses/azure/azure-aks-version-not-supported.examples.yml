match:
  # Pinned version left the window.
  - title: 'Same code as staging fails for new environment'
    repository: hashicorp/terraform-provider-azurerm
    case: window
    certainty: certain
    body: |
      Staging was built from this in spring and still runs. Today I wanted a copy for load tests.

      ```hcl
      variable "k8s" { default = "1.27.7" }

      resource "azurerm_kubernetes_cluster" "this" {
        name               = "aks-${terraform.workspace}"
        kubernetes_version = var.k8s
        # snip
      }
      ```
      ```
      16:02:41  ╷
      16:02:41  │ Error: creating Kubernetes Cluster "aks-load": unexpected status 400 with
      16:02:41  │ response: {"code": "AgentPoolK8sVersionNotSupported", "message": "Version
      16:02:41  │ 1.27.7 is not supported in this region. Please use [az aks get-versions]
      16:02:41  │ command to get the supported version list in this region. For more
      16:02:41  │ information, please check https://aka.ms/supported-version-list"}
      16:02:41  ╵
      ```
      It's the same region! Upgrading the provider didn't help.

  # Version only under LTS; Standard tier.
  - title: 'K8sVersionNotSupported - we don''t want LTS'
    repository: hashicorp/terraform-provider-azurerm
    case: lts
    certainty: certain
    body: |
      ### Terraform Version

      1.12.1

      ### AzureRM Provider Version

      4.37.0

      ### Affected Resource(s)/Data Source(s)

      azurerm_kubernetes_cluster

      ### Terraform Configuration Files

      ```hcl
      resource "azurerm_kubernetes_cluster" "tools" {
        name               = "tools"
        kubernetes_version = "1.29"
        sku_tier           = "Standard"
      }
      ```

      ### Debug Output/Panic Output

      ```shell
      "code": "K8sVersionNotSupported", "message": "Managed cluster tools is on version 1.29.15, which is only available for Long-Term Support (LTS). If you intend to onboard to LTS, please ensure the cluster is in Premium tier and LTS support plan (see https://aka.ms/aks/enable-lts for more information). Otherwise, use [az aks get-versions] command to get the supported version list in this region"
      ```

      ### Expected Behaviour

      The cluster we rebuild each Monday gets built.

      ### Actual Behaviour

      Fails since this week. Where is the provider turning on LTS?

      ### Steps to Reproduce

      _No response_

      ### Important Factoids

      _No response_

      ### References

  - title: Last year's cluster module no longer applies
    body: |
      ```
      Error: creating Managed Kubernetes Cluster "aks-docs" (Resource Group "rg-docs"): containerservice.ManagedClustersClient#CreateOrUpdate: Failure sending request: StatusCode=400 -- Original Error: Code="AgentPoolK8sVersionNotSupported" Message="Version 1.22.11 is not supported in this region. Please use [az aks get-versions] command to get the supported version list in this region."
      ```

  # This provider has no support_plan.
  - title: 'Cluster is refused in Norway East'
    repository: hashicorp/terraform-provider-azurerm
    says: ['upgrade to azurerm 3.84.0 or later']
    body: |
      azurerm 3.40.0

      ```
      Error: creating Managed Cluster "edge": Code="AgentPoolK8sVersionNotSupported" Message="Version 1.23.12 is not supported in this region. Please use [az aks get-versions] command to get the supported version list in this region."
      ```

  # A minor version given as an alias has its own code.
  - title: 'Workshop cluster no longer comes up'
    repository: hashicorp/terraform-provider-azurerm
    case: window
    body: |
      ```
      Error: creating Kubernetes Cluster "lab": unexpected status 400 (400 Bad Request) with response: {"code": "UnsupportedAliasMinorVersion", "message": "1.25 is not a supported Kubernetes version."}
      ```

  # The wording of the early API.
  - title: 'Bad Request from the sample'
    repository: hashicorp/terraform-provider-azurerm
    certainty: likely
    body: |
      The sample still has 1.9.6 in it.

      ```
      * azurerm_kubernetes_cluster.demo: Code="InvalidParameter" Message="The value of parameter orchestratorProfile.OrchestratorVersion is invalid."
      ```

silent:
  # get-versions lists the version.
  - title: '[BUG] version is offered but refused'
    repository: Azure/AKS
    body: |
      **Describe the bug**
      ```
      $ az aks get-versions -l qatarcentral -o table
      KubernetesVersion    Upgrades
      -------------------  --------------
      1.31.2               None available
      1.31.1               1.31.2
      $ az aks create -g t -n t -l qatarcentral -k 1.31.2
      (AgentPoolK8sVersionNotSupported) Version 1.31.2 is not supported in this region. Please use [az aks get-versions] command to get the supported version list in this region.
      ```

      **Expected behavior**
      The two commands agree with each other.

      **Environment (please complete the following information):**
      - CLI Version 2.66.0

  # The provider's own skew check.
  - title: 'Node pool version not available'
    repository: hashicorp/terraform-provider-azurerm
    body: |
      Bumped control plane and pools in one commit. azurerm 3.101.

      ```
      ╷
      │ Error: The Kubernetes/Orchestrator Version "1.29.2" is not available for
      │ Node Pool "work".
      │
      │ Please confirm that this version is supported by the Kubernetes Cluster
      │ "prod" (Resource Group "k8s") - which may need to be upgraded first.
      │
      │ The Kubernetes Cluster is running version "1.28.5".
      ╵
      ```

      The pool is in another module and seems to be updated before the cluster.
