# conda-forge has no azurerm 5. For each block in our table, these are the removals that its upgrade guide
# lists at v5.2.0 (website/docs/guides/5.0-upgrade-guide.html.markdown), with what it gives in their place.
azurerm_key_vault: {contact: null, enable_rbac_authorization: rbac_authorization_enabled}
azurerm_storage_blob: {storage_account_name: storage_container_id, storage_container_name: storage_container_id}
azurerm_storage_container: {resource_manager_id: id, storage_account_name: storage_account_id}
azurerm_storage_queue: {resource_manager_id: id, storage_account_name: storage_account_id}
azurerm_storage_share: {resource_manager_id: id, storage_account_name: storage_account_id}
azurerm_storage_table: {storage_account_name: storage_account_id}
provider.azurerm: {skip_provider_registration: null}
