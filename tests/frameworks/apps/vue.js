import { createApp } from "vue/dist/vue.esm-browser.prod.js";

createApp({
  data: () => ({ extra: false, armed: false, late: false, open: false, code: "", rows: ["Leek", "Kale", "Bean"] }),
  methods: {
    later() {
      setTimeout(() => Object.assign(this, { late: true }), 600);
    },
  },
  watch: {
    code(typed) {
      this.code = typed.replace(/\D/g, "");
    },
  },
  template: `
    <button @click="extra = true">Show</button><button @click="extra = false">Hide</button>
    <button @click="armed = true">Arm</button><button :disabled="!armed">Fire</button>
    <button @click="later">Later</button><button @click="armed = armed">Nothing</button>
    <button v-if="extra">Extra</button><button v-if="late">Late</button>
    <ul><li v-for="(row, at) in rows" :key="row">{{ row }} <button @click="rows.splice(at, 1)">Drop</button></li></ul>
    <button @click="rows.reverse()">Reverse</button><button @click="open = true">Open</button>
    <Teleport to="body"><button v-if="open">Ported</button></Teleport>
    <input aria-label="Code" v-model="code"><p>Code is {{ code }}.</p>`,
}).mount("#app");
