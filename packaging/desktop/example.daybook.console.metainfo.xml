<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>example.daybook.console</id>
  <name>Daybook</name>
  <summary>Run the back office of a shop, a chain or a bank</summary>
  <metadata_license>LicenseRef-unspecified</metadata_license>
  <project_license>LicenseRef-unspecified</project_license>
  <description>
    <p>
      Daybook queues the transactions that tills and programs send, and posts each exactly once to
      your master files, with an audit trail and control totals. In its console you can:
    </p>
    <ul>
      <li>Watch and control each queue</li>
      <li>Try, edit and retry work that is stuck</li>
      <li>End the business day, and resume a close that failed</li>
      <li>Follow jobs, events and the links to branches</li>
    </ul>
  </description>
  <launchable type="desktop-id">daybook.desktop</launchable>
  <provides>
    <binary>daybook</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
