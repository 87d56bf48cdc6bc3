<?xml version="1.0" encoding="UTF-8"?>
<!-- Put this, load-orders and partload.jar in one HDFS folder. Without Kerberos, leave out the credentials.
     The retries need JA018 in the server's oozie.service.LiteWorkflowStoreService.user.retry.error.code.ext. -->
<workflow-app xmlns="uri:oozie:workflow:1.0" name="orders-${day}">
  <credentials>
    <credential name="metastore" type="hcat">
      <property>
        <name>hcat.metastore.uri</name>
        <value>${metastore}</value>
      </property>
      <property>
        <name>hcat.metastore.principal</name>
        <value>${metastorePrincipal}</value>
      </property>
    </credential>
  </credentials>

  <start to="load"/>

  <action name="load" cred="metastore" retry-max="3" retry-interval="10">
    <shell xmlns="uri:oozie:shell-action:1.0">
      <resource-manager>${resourceManager}</resource-manager>
      <name-node>${nameNode}</name-node>
      <exec>load-orders</exec>
      <argument>${day}</argument>
      <argument>${metastore}</argument>
      <file>load-orders</file>
      <file>partload.jar</file>
      <capture-output/>
    </shell>
    <ok to="check"/>
    <error to="failed"/>
  </action>

  <decision name="check">
    <switch>
      <case to="end">${wf:actionData('load')['status'] eq '0'}</case>
      <default to="refused"/>
    </switch>
  </decision>

  <kill name="refused">
    <message>partload refused the call or the input. The action's standard error says why.</message>
  </kill>
  <kill name="failed">
    <message>partload kept failing: ${wf:errorMessage('load')}</message>
  </kill>
  <end name="end"/>
</workflow-app>
