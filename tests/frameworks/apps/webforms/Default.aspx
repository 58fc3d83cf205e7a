<%@ Page Language="C#" %>
<script runat="server">
  void Show(object sender, EventArgs e) { Extra.Visible = true; }
  void Hide(object sender, EventArgs e) { Extra.Visible = false; }
  void Arm(object sender, EventArgs e) { Fire.Enabled = true; }
  void Later(object sender, EventArgs e) { System.Threading.Thread.Sleep(600); Late.Visible = true; }
</script>
<!doctype html>
<form runat="server">
  <asp:ScriptManager runat="server" />
  <asp:UpdatePanel runat="server" ID="Panel">
    <ContentTemplate>
      <asp:Button runat="server" ID="ShowButton" Text="Show" OnClick="Show" />
      <asp:Button runat="server" ID="HideButton" Text="Hide" OnClick="Hide" />
      <asp:Button runat="server" ID="ArmButton" Text="Arm" OnClick="Arm" />
      <asp:Button runat="server" ID="Fire" Text="Fire" Enabled="false" />
      <asp:Button runat="server" ID="LaterButton" Text="Later" OnClick="Later" />
      <asp:Button runat="server" ID="Idle" Text="Nothing" OnClientClick="return false" />
      <asp:Button runat="server" ID="Redraw" Text="Redraw" />
      <asp:Button runat="server" ID="Extra" Text="Extra" Visible="false" />
      <asp:Button runat="server" ID="Late" Text="Late" Visible="false" />
    </ContentTemplate>
  </asp:UpdatePanel>
</form>
