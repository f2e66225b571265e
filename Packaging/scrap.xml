<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/vnd.scrap+zip">
    <comment>Scrap document</comment>
    <sub-class-of type="application/zip"/>
    <generic-icon name="x-office-document"/>
    <glob pattern="*.scrap"/>
    <glob pattern="*.scrap.zip"/>
    <magic priority="70">
      <match type="string" offset="0" value="PK\003\004">
        <match type="string" offset="30" value="mimetypeapplication/vnd.scrap+zip"/>
      </match>
    </magic>
  </mime-type>
</mime-info>
